### 腾出空间和修复，而不让记忆变差。

## 每类步骤做什么

budget-step-tighten = 删除空行
budget-step-overflow = 把索引的末尾移到一条笔记里
budget-overflow = 第 { $line } 行到末尾
budget-why-unloaded = 智能体读不到这里就停了
budget-how-overflow = 这些内容原样移走，留下一行指引智能体去读。现在会加载的内容全部保留。
budget-how-shorten = 这一行保留，只是变短。去掉的文字会移到对应笔记的末尾。
budget-how-extract = 智能体不再自动加载这些文字，原处留下一行指向新笔记。
budget-how-merge = 只有这条笔记才有的内容会并入保留的笔记，这条随后归档。
budget-how-merge-fact = 同一条事实记了两遍，归档其中一份。
budget-how-archive = 笔记和它的索引行移到归档里的清单中，索引留一行指向这份清单。
budget-how-archive-fact = 智能体不再收到这条事实。你可以在“记忆库”页面恢复它。
budget-how-split = 带日期的旧记录移入归档。最新的一条、更正和规则留在笔记里。
budget-how-tighten = 不改动任何文字。

## 为什么建议这一步，或为什么排在后面

budget-blank-lines = 标题旁的 { $count } 个空行
budget-why-blank = 空行也计入上限
budget-why-wrapped = 把折行并成一行，文字不变
budget-why-hook = 将改为“{ $hook }”
budget-why-passage = 共 { $count } 行，开头是“{ $opening }”
budget-why-finished = 看起来是已完成的工作
budget-why-unfinished = 看起来是手头的工作
budget-why-recent = 最近的工作
budget-why-standing = 规则、偏好或警告
budget-why-starred = 标为重要
budget-why-preface = 位于索引开头
budget-why-missing = 它指向的笔记不存在
budget-why-no-heading = 没有标题能说明新笔记的内容
budget-why-named = 索引别处也提到它的文件名

cli-compact-has-room = 空间还够，无需移动任何内容。
cli-compact-uncapped = 这个记忆库没有上限，无需移动任何内容。想让它变小，请用 --size 指定大小。
cli-compact-spare = 另有 { $count } 步可选，损害最小的在前。用 --take ID 加入：
cli-compact-cautious = 没有达到目标，因为其余步骤会拿走可能仍然重要的内容。请用 --take 挑选，或用 --lines、--size 指定大小。
cli-compact-still-over = 还剩 { $used } { $unit }，仍超出上限 { $cap }，因为其余步骤会拿走可能仍然重要的内容。请用 --take 挑选，或用 --lines、--size 指定大小。

cap-below-index = { $path } 已有 { $used } { $unit }，超过新的上限 { $cap }。腾出空间之前，dsh 不会加载它的末尾，也无法在其中保存新记忆。

## 检查结果

finding-conflict-copy = 这是同步工具或 git 留下的“{ $original }”的副本。只有副本里才有的内容，不在智能体读取的文件中。请对比两者，留下需要的内容，再移除副本。
finding-conflict-markers = 第 { $line } 行起有未解决的合并冲突（“<<<<<<<”），智能体会把两个版本都当真。请保留一个，并删除这些标记。
finding-description-cut = 描述里有“ #”却没有加引号，Claude Code 会把后面的部分当作注释。
finding-only-named = 索引提到了这条笔记，但没有链接到它，所以 Engramory 不认为它已列入索引。
finding-orphan-empty = 这条笔记是空的，索引里也没有列出它。
finding-orphan-retired = { $agent } 找不到这条笔记。它看起来已经停用，所以这可能是有意的。
finding-orphan-passing = { $agent } 找不到这条笔记。它记的可能是已经结束的工作，列入索引前请先读一读。
finding-orphan-mistyped = { $agent } 找不到这条笔记。索引里有一个失效的链接可能本该指向它，请先处理那一项。
finding-pointer-unchecked = 索引指向“{ $target }”，它不是笔记。它可能是项目里的文件，但项目文件夹不在这里，无法查看。
fix-add-quotes = 加上引号
