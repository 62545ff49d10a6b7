# Privacy

settings-unreadable = Memtend 无法读取 { $path }（{ $cause }）。修好这个文件之前，智能体得不到任何记忆，旧的历史不会被清理，设置也无法更改。
invalid-trust = 只有位于项目文件夹内的记忆库才需要信任，{ $value } 不属于这种情况。
invalid-hidden-operation = 操作 { $value } 只改动了你隐藏的记忆，因此不予显示。
invalid-widens-dsh-only = 这些内容仅供 dsh 使用，而那个记忆库无法对其他智能体保密。如果可以共享，请先关闭“仅限 dsh”。
invalid-widens-branches = 这些内容仅限于 { $value } 分支，而那个记忆库会在所有分支上提供它们。如果处处适用，请先取消限制。
invalid-merge-branches = 这些事实限定在不同的分支上，不能合成一条。请先让它们有一个共同的分支。
operation-pins-carried = { $count } 个固定标记已随项目迁移
context-why-not_shared = 这个记忆库属于别的配置档、智能体或项目，Memtend 不会转交。
finding-git-tracked = Git 正在跟踪这个记忆库，无论 .gitignore 怎么写，{ $repository } 的下一次提交都可能把它发布出去。要保留文件并停止跟踪，请在那里运行：git rm -r --cached "{ $folder }"。以前的提交仍保有其中的内容。
cli-move-widens = { $cause }也可以加上 --widen。
cli-store-trusted = 已信任
cli-store-distrusted = 已取消信任
cli-store-mark-untrusted = 未信任
settings-trust = 信任
settings-trust-store = 允许把{ $name }交给智能体
merge-keeps-limits = 如果这段文字用到了“仅限 dsh”或限定分支的事实里的词句，合并后的事实也会带上同样的限制。
invalid-reattach-untrusted = { $value } 尚未受信任，而它的笔记会并入一个受信任的记忆库。请先信任或隐藏它。
invalid-reattach-hidden-namesake = { $value } 已隐藏，而新项目里有另一条同名笔记。请先给其中一条改名。
