## The tray, and the rest of the desktop around the page

tray-title = Memtend
tray-title-demo = Memtend (demo)
tray-gauge-near = { $gauge } · nearly full
tray-gauge-full = { $gauge } · full
tray-gauge-over = { $gauge } · over the limit
tray-waiting =
    { $count ->
        [0] Nothing to review
       *[other] { $count } to review
    }
tray-due =
    { $count ->
        [0] No todos due
        [one] 1 todo due
       *[other] { $count } todos due
    }
tray-open = Open Memtend
tray-quit = Quit
tray-pick-folder = Add a project or a folder of memory
tray-pick-file = Add a memory file
tray-login-demo = The demo is thrown away when you quit, so it cannot start at login.
tray-login-failed = The system did not let Memtend change what starts at login: { $cause }

## Notifications

notice-near = { $place }: memory is nearly full
notice-refuses = { $place }: new memories cannot be saved
notice-cuts = { $place }: new memories will not load
notice-gauge = { $used } of the { $cap } { $unit } that { $reader } allows. Open Memtend to make room.
notice-arrivals =
    { $count ->
        [one] 1 new item to review
       *[other] { $count } new items to review
    }
notice-waiting = { $count } in the Inbox in all.
notice-way-back = Memtend kept a copy. Open Activity to undo this.

## The menu bar of macOS

menu-about = About Memtend
menu-settings = Settings…
menu-services = Services
menu-hide = Hide Memtend
menu-hide-others = Hide Others
menu-show-all = Show All
menu-quit = Quit Memtend
menu-edit = Edit
menu-undo = Undo
menu-redo = Redo
menu-cut = Cut
menu-copy = Copy
menu-paste = Paste
menu-select-all = Select All
menu-window = Window
menu-minimize = Minimize
menu-zoom = Zoom
menu-full-screen = Toggle Full Screen
menu-close = Close Window

## Windows

invalid-windows-name = Windows cannot hold a file or folder named “{ $value }”.
