## The tray, and the rest of the desktop around the page

tray-title = Memtend
tray-title-demo = Memtend（演示）
tray-gauge-near = { $gauge } · 快满了
tray-gauge-full = { $gauge } · 已满
tray-gauge-over = { $gauge } · 已超限
tray-waiting =
    { $count ->
        [0] 没有待审阅的内容
       *[other] { $count } 项待审阅
    }
tray-due =
    { $count ->
        [0] 没有到期的待办
       *[other] { $count } 项待办到期
    }
tray-open = 打开 Memtend
tray-quit = 退出
tray-pick-folder = 添加项目或记忆文件夹
tray-pick-file = 添加记忆文件
tray-login-demo = 演示数据在退出后即被清除，无法设为登录时启动。
tray-login-failed = 系统不允许 Memtend 更改登录启动项：{ $cause }

## Notifications

notice-near = { $place }：记忆快满了
notice-refuses = { $place }：新的记忆将无法保存
notice-cuts = { $place }：新的记忆不会被加载
notice-gauge = { $reader } 的上限是 { $cap } { $unit }，已用 { $used }。打开 Memtend 腾出空间。
notice-arrivals = 新增 { $count } 项待审阅
notice-waiting = 收件箱中共有 { $count } 项。
notice-way-back = Memtend 保留了副本，可在“动态”中撤销。

## The menu bar of macOS

menu-about = 关于 Memtend
menu-settings = 设置…
menu-services = 服务
menu-hide = 隐藏 Memtend
menu-hide-others = 隐藏其他
menu-show-all = 全部显示
menu-quit = 退出 Memtend
menu-edit = 编辑
menu-undo = 撤销
menu-redo = 重做
menu-cut = 剪切
menu-copy = 拷贝
menu-paste = 粘贴
menu-select-all = 全选
menu-window = 窗口
menu-minimize = 最小化
menu-zoom = 缩放
menu-full-screen = 切换全屏幕
menu-close = 关闭窗口

## Windows

invalid-windows-name = Windows 不允许文件或文件夹使用“{ $value }”这个名称。
