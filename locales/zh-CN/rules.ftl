# Instruction files, and making a memory a rule.

rules-seen = 智能体会在对话开始时读取指令文件。
rules-remark-only-files = { $agent } 不在本机文件中保存记忆，所以 Memtend 只能看到它读到的这些指令文件。

rules-why-outside = 它在这个项目之外，所以 Memtend 不会打开它。智能体仍可能加载它。
rules-why-not-approved = 它不在 Claude Code 的启动目录内，而你还没有允许这类导入。
rules-why-credential-file = 从文件名看它存放着凭据，所以 Memtend 不会打开它。智能体仍可能加载它。
rules-why-replaced = 加载的是 { $file }，而不是它。
rules-why-repeated = 它与一个已加载的文件内容相同。
rules-why-turned-off = 设置“{ $setting }”把它排除在外。
rules-why-cut = 有一部分被截掉了：{ $agent } 最多只读 { $cap } { $unit }。
rules-why-no-room = 没有空间加载它：{ $agent } 最多只读 { $cap } { $unit }。
rules-why-too-deep = 要经过 { $count } 层以上的导入才能到达它。
rules-why-paths = 只有智能体处理 { $paths } 时才会加载。
rules-why-subfolder = 只有智能体在 { $folder } 里工作时才会加载。
rules-why-chosen = 只有模型主动要求时才会加载。
rules-why-mentioned = 只有你提到它时才会加载。
rules-why-ending = 这个文件夹里只会读取以 { $ending } 结尾的文件。

rules-by-commit = { $author } 的提交 { $commit }：{ $subject }
count-rule = { $count } 条规则
operation-promoted = 为 { $place } 新增了一条规则
operation-promoted-everywhere = 为所有项目新增了一条规则
# These two are written into instruction files.
rules-heading = 规则
rules-see-also = 也请阅读并遵守 `{ $file }`。

rules-widens-one-agent = 这条内容只给 dsh 看，而其他智能体也会读规则。
rules-widens-branches = 这条内容只适用于 { $branches }，而规则对所有分支都生效。
rules-widens-companion = 这是陪伴记忆里关于你生活的内容，你的编程智能体也会读到它。
rules-widens-private = 这条内容是关于你本人的，而 { $file } 受 git 跟踪，拿到仓库的人都能看到。
rules-private-uncommitted = 这条内容是关于你本人的。如果提交 { $file }，拿到仓库的人都能看到。
rules-untold = { $agent } 不会读到这条规则。
rules-untold-because = { $agent } 读不到 { $file } 里的这条规则。{ $cause }
rules-untold-no-file = { $agent } 没有存放这类规则的文件，所以不会读到它。
rules-told-nobody = 你的智能体在对话开始时都不会加载这个文件。
rules-displaces = { $agent } 将不再加载 { $file }。
rules-displaces-and-leads = { $agent } 会加载新文件而不是 { $file }，所以新文件里会让它也去读那个文件。
rules-says-more = 只有第一个要点会写成规则，笔记的其余内容保留在归档里。
rules-says-otherwise = “{ $title }”也会归档，但它的说法不同。请确认这条规则涵盖了它。
rules-stays = “{ $title }”无法归档，会留在原处。
rules-stays-in-file = { $file } 里原来的那条规则会保留。
rules-stays-untold = “{ $title }”不会归档，否则 { $agent } 就不再知道这件事。
rules-stays-generated = { $file } 是由程序生成的，规则可能会被覆盖，所以“{ $title }”不会归档。
rules-leaves-project = 这条规则不适用于 { $place }，那里的智能体将不再知道这件事。
rules-narrows = 你其他项目里的智能体将不再知道这件事。
cli-promote-widens = { $cause }如仍要继续，请加上 --widen。
cli-promote-files = 规则已写在 { $files } 中。
cli-reject-all-rules = 有 { $count } 个指令文件保持不变。要还原它们，请指定其 ID。
invalid-link-to-credentials = { $value } 链接到一个凭据文件，Memtend 不会打开它。
invalid-rule-source = 只有笔记、事实、实体、建议或单条规则才能设为规则。
invalid-rule-hidden = 你已隐藏 { $value }，所以 Memtend 不会写入那里。
invalid-rule-file = 没有智能体会把 { $value } 当作指令文件来读。请指定 AGENTS.md 或 CLAUDE.md 这样的文件。
invalid-rule-unread = 你的智能体都不会读到放在那里的规则。“智能体视角”（`memtend context`）可以查看它们各自加载的内容。
rules-backup-elsewhere = 它是从智能体的文件夹之外导入的，备份里没有它的位置。
rules-import-by-hand = 这里还没有指令文件导入它。再导入一次备份即可恢复。
rules-came-by-commit = 这来自 { $author } 的提交 { $commit }“{ $subject }”。还原只会改动你本地的这份文件。
