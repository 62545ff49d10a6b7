# Owners' files

finding-graph-odd-values = 从第 { $line } 行起，有 { $count } 行在该写文字的地方写了 null、数字或对象。MCP 记忆服务器的搜索会因此出错。
fix-graph-odd-values = 改写成文字
finding-graph-in-cache = 这个图谱放在 npx 的缓存里，清理缓存或更新服务器都可能删掉它。请把它复制到你自己的文件夹，并在服务器的 MEMORY_FILE_PATH 中写上副本的路径。
skill-flaw-retired = 有些智能体会跳过这个技能：它们不再接受“{ $key }”这个键。
skill-flaw-switch = 有些智能体会跳过这个技能：“{ $key }”必须是 true 或 false。
skill-description-cut = 模型只能看到描述中“#”之前的部分。请给描述加上引号。
skill-overridden-off = 它被 { $path } 中的“skillOverrides”关闭了。
skill-overridden-name = 由于 { $path } 中的“skillOverrides”，模型只能看到它的名字。
seen-when-read = 智能体下次读取这个文件夹时就会看到。
tray-no-display = 没有可以打开窗口的显示器。在终端里请使用“memtend”命令。
skill-override-stays = 这个技能被 { $path } 关闭了，而 Memtend 无法修改该文件。请从其中的“skillOverrides”里删去它。
store-notes-folder = 笔记文件夹
