overview-waiting-suggestions = { $count } 条建议
overview-waiting-skills = { $count } 个技能
overview-waiting-saved = { $count } 项已保存
overview-drafts = 尚未保存的文字
overview-doubtful = 最可疑的记忆
overview-oldest = 你还没确认过的最旧记忆
overview-no-memories = 智能体保存记忆后，会立即显示在这里。
overview-waiting = { $count } 项新内容等你过目
overview-resume = 继续编辑
overview-due = 到期的待办
overview-news = 上次查看以来
overview-health = “健康”中列有 { $count } 个问题
overview-findings = 文件中的问题

## Gauges

overview-gauges = 记忆容量
overview-read-by = 由 { $reader } 读取
overview-idle = 一个月没有变动，托盘不再提醒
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
overview-cut-at = { $reader } 不会加载第 { $line } 行及之后的内容。
overview-overflow-cuts = 新的记忆将不会被加载。
overview-overflow-refuses = 新的记忆无法保存。

## The first launch

overview-welcome = Memtend 找到了这些
overview-welcome-text = 它直接使用智能体自己的文件。智能体保存的内容会立即生效；从现在起，收件箱也会列出这些内容，由你决定保留还是撤销。
overview-welcome-done = 知道了
overview-nothing = 没有找到智能体的记忆
overview-nothing-text = 智能体保存记忆后，这里会自动显示。如果你的记忆存放在别处，可以添加它的文件夹，或导入备份。
overview-looked-in = Memtend 查找过的位置
