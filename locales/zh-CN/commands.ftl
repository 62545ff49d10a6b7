### What the `memtend` command says.

## Anywhere

cli-day = { $year }年{ $month }月{ $day }日
cli-warning = 警告：
cli-not-recorded = Memtend 未能记录智能体所做的更改。{ $cause }
cli-dry-run = 这只是预演，没有写入任何内容。
cli-unchanged = 没有需要更改的内容。
cli-undo-with = （撤销：memtend undo { $operation }）
cli-more = …… 还有 { $count } 项
cli-more-with-all = …… 还有 { $count } 项（--all）
cli-archived = 已归档
cli-file-added = （新建）
cli-file-removed = （删除）
cli-nothing-found = 没有找到任何智能体的记忆。可用“memtend store add 路径”添加文件夹。
cli-looked-in = 查找过的位置
cli-elsewhere = 这里只包括 { $project } 和全局的内容。加 --all-projects 可包括其他项目的另外 { $count } 项。

## Failures

cli-ambiguous = “{ $name }”可能指 { $count } 项内容中的任何一项。请改用你所指那一项的 ID：
cli-no-such-item = 没有 ID 或名称为“{ $name }”的条目。可用“memtend search”或“memtend list”查看 ID。
cli-no-such-project = “{ $name }”既不是文件夹，也不是已知项目的名称。
cli-no-file = { $path } 不存在。
cli-check-folder = { $path } 是文件夹，请指定其中的索引文件，例如 MEMORY.md。
cli-input-not-utf8 = 输入的内容不是 UTF-8 文本。
cli-not-confirmed = 没有做任何更改。请回答“y”，或加上 --yes。
cli-not-a-todo = { $id } 不是待办。
cli-one-item = --text 和 --replace 只能用于单个条目。
cli-side-wanted = 撤销会恢复的内容
cli-side-current = 现在的内容
cli-hint-prefer = 加 --prefer wanted 可恢复旧文本，加 --prefer current 则保留现在的内容。
cli-hint-credential = 如果仍要保存，请加上 --allow-credential。
cli-hint-project = 请用 --project 指定项目。
cli-hint-store = “memtend store list --all”会列出所有记忆库。
invalid-nowhere-to-add = 你的智能体只按项目保存记忆。请在仓库中运行，或用 --project 指定文件夹。
cli-compact-where = 请在项目中运行，或指定项目的文件夹。“memtend status”会显示哪些快满了。
cli-audit-which = 请用 --agent 指定由哪个智能体来审计：{ $names }。

## Typing in an editor

cli-edit-what = 请说明要改什么，例如用 --text。在终端中，“memtend edit ID”会用你的编辑器打开一个条目。
cli-editor-no-change = 文本没有改动或为空，因此没有保存。
cli-editor-stopped = 编辑器出错退出，因此没有保存。
cli-draft-resumed = 正在打开你上次输入但未保存的文本。若要放弃，请把它全部删除。
cli-draft-kept = 你输入的内容已保留。再次运行此命令即可继续编辑。
cli-draft-in-file = 你输入的内容保留在 { $path }。
cli-draft-conflict = 你输入期间，同样的几行被改动了，因此没有保存。请再次运行此命令：编辑器中会同时给出两个版本，留下正确的即可。

## Status

cli-section-gauges = 各索引的用量
cli-section-inbox = 收件箱
cli-section-checkup = 核查
cli-status-total = { $count ->
    [0] 还没有任何记忆
   *[other] 共 { $count } 条记忆
}{ $projects ->
    [0] 。
   *[other] ，涉及 { $projects } 个项目。
}
cli-status-project = { $project } 有 { $count } 条记忆{ $global ->
    [0] 。
   *[other] ，另有 { $global } 条全局记忆。
}
cli-status-elsewhere = 其他项目还有 { $count } 条待处理。
cli-status-doubts = { $count ->
    [0] 没有发现可疑之处。
   *[other] { $count } 处可能有误
}
cli-status-help = “memtend --help”会列出所有命令。
cli-section-due = 已到期
cli-section-findings = 需要留意
cli-state-ok = 正常
cli-state-near = 将满
cli-state-full = 已满
cli-state-over = 超限
cli-gauge-cut = 第 { $line } 行起不会加载
cli-gauge-refuses = 新的记忆无法保存
cli-gauge-cuts = 新的记忆不会加载

## Inbox

cli-inbox-empty = 没有等待处理的内容。
cli-inbox-total = { $count ->
    [0] 没有待处理的内容。
   *[other] 有 { $count } 条等你处理。
}
cli-inbox-next = 用“memtend show ID”查看一条，再用“memtend approve ID”、“reject”或“later”做决定。
cli-count-saved = { $count } 项已保存
cli-count-later = { $count } 项已推迟
cli-why-suggested = 建议
cli-why-added = 已保存
cli-why-changed = 已更改
cli-why-renamed = 已改名
cli-why-archived = 已归档
cli-why-deleted = 已删除
cli-known = 已记住
cli-came-back = 你曾移除过
cli-review-suggested = 批准之后
cli-review-added = 智能体已保存此条：可保留（keep）或还原（revert）
cli-review-changed = 智能体已更改此条：可保留（keep）或还原（revert）
cli-review-deleted = 智能体已删除此条：可接受（keep）或还原（revert）
cli-review-renamed = 智能体已给此条改名：可保留（keep）或还原（revert）
cli-review-archived = 智能体已归档此条：可接受（keep）或还原（revert）
cli-alike = 已有的相似记忆

## An item

cli-field-id = ID
cli-field-store = 记忆库
cli-field-file = 文件
cli-field-date = 日期
cli-field-state = 状态
cli-field-description = 摘要
cli-field-branches = 分支
cli-field-scope = 范围
cli-field-type = 类型
cli-field-reason = 理由
cli-field-quadrant = 象限
cli-field-due = 截止
cli-field-category = 分类
cli-dsh-only = 仅限 dsh

## Todos

cli-todos-empty = 这里没有待办。“memtend todo --all”还会列出已完成的和往日的待办。
cli-status-pending = 待办
cli-status-doing = 进行中
cli-status-done = 已完成
cli-status-blocked = 受阻
cli-status-cancelled = 已取消
cli-overdue = 已逾期 { $day }
cli-due-today = 今天到期

## History

cli-log-empty = 还没有记录到任何更改。
cli-log-older = 更早的记录：memtend log --before { $operation }
cli-actor-person = 你
cli-actor-agent = 智能体
cli-actor-outside = Memtend 之外
cli-undone = 已撤销
cli-fate-added = 新增
cli-fate-same = 更改
cli-fate-removed = 移除
cli-version-restore = 回到此次更改之前：memtend undo { $operation } --item { $item }
cli-forget-would = 这会从 { $items }和历史记录中清除这段文字，且无法撤销。
cli-forget-would-history = 这不会改动任何记忆文件，只从 Memtend 的历史记录中清除这段文字，且无法撤销。
cli-forget-ask = 要彻底遗忘吗？[y/N]
cli-forget-done = 已从 { $items }和历史记录中清除。
cli-forget-done-history = 已从 Memtend 的历史记录中清除。记忆文件没有改动。

## Stores

cli-store-added = 已添加
cli-store-removed = 已从列表移除
cli-store-hidden = 已隐藏
cli-store-shown = 已重新显示
cli-store-reviewed = 智能体的更改会列入收件箱：
cli-store-unreviewed = 智能体的更改不再列入收件箱：
cli-store-not-added = { $path } 不是你添加的路径。自动找到的记忆库可以改为隐藏。
cli-store-never-reviewed = “{ $store }”的更改本来就不会列入收件箱。
cli-store-mark-hidden = 已隐藏
cli-store-mark-read-only = 只读
cli-store-mark-unreviewed = 不审阅
