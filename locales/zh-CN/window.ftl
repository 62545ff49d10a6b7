## Shared by every screen

ui-actions = 操作
ui-add = 添加
ui-add-file = 添加文件…
ui-add-folder = 添加文件夹…
ui-all-projects = 所有项目
ui-and-more = 还有 { $count } 项
ui-archive = 归档
ui-archived = 已归档
ui-back = 返回
ui-blank-line = 空行
ui-cancel = 取消
ui-changed-meanwhile = 你编辑期间，这条内容在别处被改动了。上面是你的文字，下面是文件里现在的内容。
ui-chosen = 已选
ui-close = 关闭
ui-copy = 复制
ui-create-folder = 创建文件夹
ui-create-folder-title = 要创建这个智能体的文件夹吗？
ui-create-folder-text = 这些内容要存放在某个智能体的文件夹里，而这台电脑还没有安装它。Memtend 可以先创建该文件夹，以后安装了就能直接使用。
ui-delete = 删除
ui-discard = 放弃
ui-dsh-only = 仅限 dsh
ui-edit = 编辑
ui-edited = 已修改
ui-files = { $count } 个文件
ui-gone = 这一项已在别处被修改或移除，不在列表中了。
ui-hidden-character = 你看不见、但智能体会读到的字符
ui-kibibytes = { $count } KiB
ui-mebibytes = { $count } MiB
ui-more = 更多
ui-new = 新建
ui-no-match = 没有匹配项。
ui-nothing = （无内容）
ui-on-disk = 文件里现在的内容
ui-open-folder = 打开所在文件夹
ui-open-in-editor = 在编辑器中打开
ui-owner =
    { $sort ->
        [Instructions] 指令文件
        [Memory-graph] 记忆图谱
        [Notes-folder] 笔记文件夹
       *[other] { $name }
    }
ui-project = 项目
ui-redo = 重做
ui-restore = 恢复
ui-save = 保存
ui-show = 显示
ui-show-all = 显示全部
ui-show-in-library = 在记忆库中显示
ui-show-more = 显示更多（{ $count }）
ui-show-more-text = 显示更多（已折叠 { $count } 个字符）
ui-text = 正文
ui-ticked = 已选 { $count } 项
ui-ticked-text = 接下来的操作会应用到所有选中项，撤销一次即可全部还原。
ui-try-demo = 试用演示
ui-undo = 撤销
ui-whole-number = 请输入大于 0 的整数。
ui-zoom-in = 放大界面
ui-zoom-out = 缩小界面
ui-zoom-reset = 实际大小
ui-working = 正在处理…
verb-edit = 修改这一条的文字。
verb-correct = 更正错误的内容，连同别处相同的说法。
verb-revert = 撤回智能体对它所做的改动。
verb-archive = 不再给智能体看，但仍保留在归档里。
verb-restore = 重新提供给智能体。
verb-delete = 删除它，但仍可在“动态”中找回。
verb-forget = 连 Memtend 的历史记录一并抹去，无法撤销。

## The sidebar

nav-activity = 动态
nav-demo = 演示
nav-demo-text = 临时文件夹里的虚构记忆，不会影响你自己的文件。
nav-inbox = 收件箱
nav-library = 记忆库
nav-more-projects = 另外 { $count } 个项目
nav-overview = 概览
nav-scratch = 便笺
nav-screens = 页面
nav-search = 搜索
nav-settings = 设置
nav-todos = 待办

## The palette and the key list

palette-theme = 主题：{ $theme }
palette-group-general = 通用
palette-group-go = 前往
palette-group-here = 当前页面
palette-group-items = 条目
palette-group-list = 列表
key-title = 快捷键
key-or = 或
key-all = 全选
key-approve = 批准或保留
key-archive = 归档或恢复
key-edit = 编辑
key-extend = 扩大选择范围
key-move = 移动
key-next = 下一项
key-none = 取消选择
key-open = 在编辑器中打开
key-previous = 上一项
key-read = 滚动详情
key-reject = 拒绝或还原
key-save = 保存输入的内容
key-tick = 选择

## Toasts

toast-choose-project = 选择项目…
toast-copied = 已复制。
toast-dismiss = 关闭
toast-draft-discarded = 已放弃你输入的文字
toast-place-added = 已添加到记忆库
toast-put-back-anyway = 内容已放回，但请留意：
toast-refused = 有 { $count } 项未能处理。第一项的原因：
toast-region = 消息
toast-save-anyway = 仍然保存

## Forget

forget-command = 彻底遗忘…
forget-confirm = 彻底遗忘
forget-done = 已彻底遗忘
forget-holders = 存在于 { $count } 个条目和 { $versions } 个历史版本中
forget-looking = 正在查找所有副本…
forget-title = 要彻底遗忘吗？
