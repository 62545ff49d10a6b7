# Findings of Health that may be nothing, and so are only worth knowing.

finding-orphan-hinted = 索引里没有这条笔记。项目的指令提到了它所在的文件夹或相近的名字，所以智能体仍有可能找到它。
finding-conflict-copy-same = 同步工具或 git 留下了“{ $original }”的这份副本。两者内容相同，没有丢失任何东西。
