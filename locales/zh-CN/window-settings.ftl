settings-general = 通用
settings-window = 窗口
settings-theme = 主题
settings-theme-system = 跟随系统
settings-theme-light = 浅色
settings-theme-dark = 深色
settings-zoom = 缩放
settings-language = 语言
settings-editor = 编辑器
settings-editor-text = 用于“在编辑器中打开”。
settings-no-editor = 没有找到编辑器。请安装一个，或设置 VISUAL 环境变量。
settings-single_keys = 单键快捷键
settings-single_keys-text = 例如按 A 批准。如果你使用语音输入或容易误触，可以关闭。
settings-background = 后台
settings-login = 登录时启动
settings-login-text = Memtend 会驻留在托盘中，实时记录每一次改动。
settings-no-tray = 当前桌面没有托盘，关闭窗口即退出 Memtend。
settings-notify_gauges = 记忆快满时通知
settings-notify_gauges-text = 每次情况变差时只通知一次。点容量条旁的铃铛，可以单独静音。
settings-notify_arrivals = 收件箱有新内容时通知
settings-notify_arrivals-text = 相继到来的内容会合并为一条通知。
settings-about = 关于
settings-about-text = 无需账号，不收集数据。除非你设置同步或发起审计，你的记忆只留在这台电脑上。

## Agents

settings-agents = 智能体
settings-agents-text = 智能体保存的内容会立即生效，随后列在收件箱里，由你决定保留还是撤销。
settings-agents-absent = 少了某个智能体？查看 Memtend 找过的位置
settings-connect-absent = 显示未安装的智能体
settings-agent-found = 已找到
settings-agent-empty = 已安装，还没有保存任何内容
settings-agent-missing = 这台电脑上没有找到
settings-agent-saves = 保存方式
settings-agent-looked = 查找位置

## Stores

settings-stores = 存储
settings-stores-text = “存储”是智能体存放记忆的文件夹或文件。开启“审核”后，收件箱会列出保存到那里的内容；关闭“显示”后，Memtend 完全不会读取它。
settings-review = 审核
settings-review-store = 审核智能体写入{ $name }的内容
settings-show-store = 显示{ $name }
settings-hidden = 已隐藏
settings-added = 你添加的位置
settings-added-text = 添加 Memtend 没有自动找到的项目、记忆文件夹或图谱文件。
settings-remove = 从列表中移除
settings-polled = 每隔几秒检查一次
settings-polled-text = 系统无法通知这些文件夹的变化，因此改动会稍晚显示。

## History

settings-history = 用于撤销的历史记录
settings-history-text = 撤销依靠 Memtend 对每次改动的记录，这份记录只有你能读取。无论上限如何，收件箱中待处理的内容和每个文件的最新版本都会保留。
settings-history_days = 保留时长
settings-history_days-value = { $count } 天
settings-history_megabytes = 空间上限
settings-history_megabytes-value = { $count } MB
settings-history-size = 当前占用
