overview-tile-inbox = 等你处理
overview-tile-inbox-detail = 没有需要决定的事
overview-tile-todos = 到期待办
overview-tile-todos-detail =
    { $count ->
        [0] 今天没有到期的待办
       *[other] 今天到期或已逾期
    }
overview-tile-activity = 智能体的改动
overview-tile-activity-detail = 自你上次查看以来
overview-waiting-suggestions = { $count } 条建议
overview-waiting-skills = { $count } 个技能
overview-waiting-saved = { $count } 项已保存
overview-drafts = 尚未保存的文字
overview-resume = 继续编辑
overview-due = 到期的待办
overview-news = 上次查看以来
overview-no-news = 智能体没有改动任何内容。它们新增、改写或删除的记忆会显示在这里。
overview-findings = 需要留意的文件
overview-severity-issue = 问题
overview-severity-info = 提示

## Gauges

overview-gauges = 记忆容量
overview-no-gauges = Claude Code 和 Engramory 能载入的索引大小有限。它们保存第一条笔记后，这里会显示剩余容量。
overview-read-by = 由 { $reader } 读取
overview-mute = 不在托盘和通知中提示{ $place }
overview-unmute = 在托盘和通知中提示{ $place }
overview-state-ok = 充足
overview-state-near = 快满了
overview-state-full = 已满
overview-state-over = 已超限
overview-amount-lines = { $used } / { $cap } 行
overview-amount-bytes = { $used } / { $cap } 字节
overview-amount-utf16_units = { $used } / { $cap } 字符
overview-amount-characters = { $used } / { $cap } 字符
overview-cut-at = { $reader } 不会载入第 { $line } 行及之后的内容。
overview-overflow-cuts = 新的记忆将不会被载入。
overview-overflow-refuses = 新的记忆无法保存。

## The first launch

overview-welcome = 这是你的智能体记住的内容
overview-welcome-text = Memtend 直接在它们自己的文件上工作。从现在起，它们保存的内容都会进入收件箱等你过目，每次改动都可以撤销。
overview-welcome-done = 知道了
overview-nothing = 没有找到智能体的记忆
overview-nothing-text = 智能体保存记忆后，这里会自动显示。如果你的记忆存放在别处，请添加它的文件夹。
overview-looked-in = Memtend 查找过的位置
