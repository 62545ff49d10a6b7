# Review

count-index_text = { $count } 行索引
operation-branch-switch = Git 把 { $place } 切换到了 { $branch }
warning-large-loss = 大量记忆被一次性删除：{ $what }。要全部找回，请在“动态”中撤销那次操作，或运行“memtend undo { $operation }”。
warning-came-by-switch = 这条内容随 git 分支 { $branch } 而来，此前没有在这里出现过。还原它会改动 git 跟踪的文件。

## 收件箱

review-parts-note = 索引中
review-parts-entity = 关系
review-line-added = 已加入索引
review-line-same = 索引行已修改
review-line-removed = 已从索引中移除
review-line-added-text = 这条笔记未经询问就被加入了索引。还原会去掉它的索引行，笔记本身保留。
review-line-same-text = 索引里对这条笔记的说明未经询问就被修改了。还原会恢复原来的那一行。
review-line-removed-text = 这条笔记未经询问就被移出了索引，智能体可能再也找不到它。还原会放回它的索引行。
review-unchanged = 显示未改动的 { $count } 行
review-kind-index_text = 索引文字
review-kind-relation = 关系

## 命令

cli-large-loss = 大量丢失
