# Findings of Health that may be nothing, and so are only worth knowing.

finding-orphan-hinted = 索引里没有这条笔记。项目的指令提到了它所在的文件夹或相近的名字，所以智能体仍有可能找到它。
finding-conflict-copy-same = 同步工具或 git 留下了“{ $original }”的这份副本。两者内容相同，没有丢失任何东西。
finding-null-byte = 第 { $line } 行有一个空字节。Git 和搜索工具会把这个文件当成二进制文件，Memtend 也不会写入。请在编辑器中删掉这个字节。
finding-orphan-left-out = { $agent } 找不到这条笔记。索引空间紧张，或有许多笔记都没有列出，所以这可能是有意的。
finding-orphan-twin = 索引里没有这条笔记，但列出了与它很像的“{ $other }”。其中一条可能已取代另一条，请对照看看。
