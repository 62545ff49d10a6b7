## Operations

operation-synced = 已与 { $machine } 同步
operation-sync-off = 已关闭同步
operation-sync-excluded = 已从同步中排除

## How it stands

sync-status-worked = 已于 { $time } 同步
sync-status-partly = 已于 { $time } 部分同步
sync-status-failed = 未能同步。{ $why }
sync-status-not-yet = 同步已开启，尚未运行
sync-rewound = 远程仓库丢失了部分历史。本机不会删除任何内容，远程缺少的内容会重新发送。
sync-has-hidden = 你隐藏的内容中，有些此前已经发送。它们不再同步，但远程仓库里仍有。若要清除，请先同步每台机器，再删除远程仓库的“memtend”分支。
sync-remote-in-use = 这个仓库已有其他分支。请确认它是私有的，且只属于你：能读取它的人都能读到你的记忆。

## Why a round or a set-up stops

sync-is-off = 本机尚未设置同步。请在设置中填写一个私有 git 远程仓库，或运行 `memtend sync setup REMOTE`。
sync-no-git = 同步需要 git，但本机没有安装。
sync-git-failed = git 报告：{ $cause }
sync-not-let-in = 远程仓库拒绝了访问，而 Memtend 不会询问密码。请先在终端中用 git 连接一次，并使用 ssh-agent 或凭据助手。git 报告：{ $cause }
sync-no-answer = 远程仓库没有及时响应。
sync-busy = 正在同步，请等它结束后再试。
sync-keeps-moving = 其他机器一直在改动远程仓库。没有丢失任何内容，下一轮会再试。
sync-newer-format = 更新版本的 Memtend 写入过这个远程仓库，或其中的 memtend.json 已损坏。请升级本机的 Memtend。没有改动任何内容。
sync-clone-damaged = Memtend 保存的远程仓库副本已损坏，现已清除。下一轮会重新获取。
sync-file-damaged = 无法读取 { $path }（{ $cause }）。删除它即可重新开始，不会丢失记忆。
sync-remote-invalid = 这不是 git 远程仓库。请填写 URL、ssh 地址或文件夹。
sync-remote-password = 这个地址含有密码或令牌，Memtend 不会保存。请去掉它，改用 ssh 或 git 凭据助手。
sync-remote-is-code = 这是 { $project } 的代码仓库，克隆它的人都会拿到你的记忆。请另建一个私有仓库。
sync-remote-inside = 该位置在 { $path } 之内，智能体会在那里读写，它也可能被公开。请把仓库放到别处。
sync-no-such-folder = 没有记忆库或项目以“{ $name }”同步。请填写 `memtend sync status` 或 `memtend sync setup` 列出的文件夹，或它的开头部分，例如 global/claude。
sync-inside-excluded = { $name } 已整体排除，请先恢复它的同步。

## What stays on this machine

sync-stays-agent = { $agent } 会根据自己的记录重新生成这些文件，副本无法保留。
sync-stays-local = 它只与本机的文件夹和对话有关。
sync-stays-not-started = 在本机的这个项目中启动 { $agent } 之后，它就会同步过来。
sync-stays-own-sync = { $agent } 自己在同步这个记忆库，所以 Memtend 不再同步。
sync-stays-tracked = 它随项目的代码仓库一起传递。
sync-stays-not-global = 只有智能体自己文件夹中的指令文件才会同步。
sync-stays-twin = 本机已有另一个记忆库以这个名称同步。手动配对它的项目后，两者都能同步。
sync-stays-wipe = 同步会删除其中的一些条目，因此正在收件箱中等你答复。
sync-stays-link = 这是链接，不会同步它指向的内容。
sync-stays-damaged = 它在本机或远程仓库中已损坏，因此不作处理。
sync-stays-declined = 你拒绝了另一台机器上的版本。任一方再改动它时，会重新询问。
sync-stays-name = “{ $name }”不属于这个记忆库，因此不作处理。
sync-stays-credential = 疑似凭据（{ $masked }）及其所在的文字只留在本机。
sync-stays-tells-of-hidden = 其中有一行提到已隐藏的笔记，因此只留在本机。

## In the inbox

sync-waits-conflict = 本机和 { $machine } 都改动了它。在你采用对方的版本或保留自己的版本之前，本机的智能体仍使用你的版本。
sync-waits-deleted_here = 它在本机被删除或归档，却在 { $machine } 上被修改。采用对方的版本会恢复它；保留自己的则会在对方也移除。
sync-waits-deleted_there = 它在本机被修改，却在 { $machine } 上被删除或归档。采用对方的版本会移除它；保留自己的则会把它发回去。
sync-waits-approval = 它来自 { $machine }。智能体会遵从技能和规则，所以在你批准之前，本机的智能体看不到它。拒绝不会影响对方。
sync-waits-scan = 它来自 { $machine }，已被暂扣：其中有凭据、隐藏字符、乱码，或智能体会拦截的措辞。拒绝不会影响对方。
sync-waits-forgotten = 它来自 { $machine }，含有你让 Memtend 遗忘的文字。若要清除，请先在 { $machine } 上遗忘它，再在本机遗忘。拒绝不会影响对方。
sync-waits-wipe_here = 这个记忆库不见了，或丢失了大量内容，因此已暂停同步。批准会在其他机器上也删除这些条目；拒绝则从其他机器取回。
sync-waits-wipe_there = 这个记忆库在 { $machine } 上丢失了大量内容，因此已暂停同步。批准会在本机也删除这些条目；拒绝则保留并发回去。
sync-waits-undone = 你撤销了一次同步，这些条目已从本机移除。其他机器上仍有它们，这个记忆库已暂停同步。批准会在其他机器上也删除它们；拒绝则取回。
sync-came-from = 它来自 { $machine }，在那里还没有人审阅。你的决定对那边同样有效。
sync-forgotten-there = 你在 { $machine } 上遗忘了它。本机已将它移除，但在你于本机也遗忘它之前，本机的历史中仍有它。
forget-left-sync_remote = 同步所用远程仓库的历史（如果这些文字曾被发送）。仍在使用这些文字的机器会删除它们，并请你在那里遗忘；早先已删除它们的机器，需要你自己去遗忘

## What a round did

sync-counts = 已发送 { $sent } 项，已接收 { $received } 项
sync-would = 将发送 { $sent } 项，将接收 { $received } 项
sync-in-step = 已是最新。
sync-waiting = 收件箱中有 { $count } 项等你处理。
sync-will-wait = 将有 { $count } 项在收件箱中等你处理。
sync-excluded = 已排除
sync-stores = 记忆库
sync-stays = 未同步的内容
sync-unpaired = 没有 git 远程地址的项目，配对之前只留在本机
sync-absent-projects = 本机还没有的项目
sync-absent-stores = 在本机还没有位置的记忆库
sync-remote = 远程仓库
sync-machine = 本机名称
sync-unencrypted = 记忆以明文保存在那里，所以仓库必须是私有的。
cli-sync-confirm = 通过 { $remote } 同步这些内容吗？[y/N]
cli-sync-off = 同步已关闭。本机和远程仓库的记忆都没有改动。
cli-sync-pair-hint = 用 `memtend sync pair NAME --project DIR` 配对，每台机器使用同一个名称。
cli-sync-exclude-hint = 要排除某一项，请加上 `--exclude FOLDER`。
cli-sync-chosen = 已保存，从下一轮起生效。
cli-sync-stays = 有 { $count } 个文件未完全同步，原因见 `memtend sync status`。
cli-sync-not-all = 有 { $count } 项冲突或大量删除仍在等待。要答复它们，请指定其 ID。
cli-sync-asks-to-forget = 请在本机也遗忘
cli-sync-wipe = 大量删除

## An agent's own sync

sync-waits-own_sync = { $agent } 的同步无法合并这条内容，在你选择之前，智能体看不到任何一个版本。选择删除了它的一方，它就保持删除。
finding-sync-garbled = 第 { $line } 行的条目有乱码（�）。文件达到约 30 KiB 后，Memory Evolve 的同步会损坏非 ASCII 文字。请重新输入，或从“动态”中找回。
finding-sync-left-behind = 这个项目加入 Memory Evolve 的同步时，原有的记忆留在了 { $path }，智能体不再读取。请把仍需要的内容移到项目中。
finding-sync-unrelated = 本机和分支 { $branch } 是各自独立建立的，所以 Memory Evolve 拒绝同步。请先备份，再从空文件夹重新加入该分支；或关闭它的同步，改用 Memtend 的同步。
finding-sync-other-origin = Memory Evolve 全局记忆的 git 远程地址与其 PROVENANCE 中记录的不再一致，记忆可能被发送到你没有为它选择的仓库。请重新设置它的全局同步。
tray-sync-failed = 未能同步：原因见设置
cli-why-conflict = 冲突
cli-review-conflict = 冲突：批准则采用对方的版本，拒绝则保留你的
sync-side-here = 本机
sync-side-there = 另一台机器
sync-side-deleted = （已删除）
