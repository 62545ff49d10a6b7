### 健康检查：哪里有问题，以及如何修复。

## 索引

finding-no-index = { $agent } 不知道这里的任何笔记，因为没有 MEMORY.md 来列出它们。
finding-index-too-large = 索引超过 { $limit } 字节，大得不像索引，因此未作检查。
finding-over-cap = 此文件已有 { $used } { $unit }，而 { $reader } 的上限是 { $cap }。{ $overflow ->
    [whole] 新记忆无法保存。
    [middle] 第 { $line } 至 { $last } 行不会被加载。
    [cuts] 第 { $line } 行起的内容不会被加载。
   *[refuses] 第 { $line } 行起的内容不会被加载，新记忆也无法保存。
}
finding-pointer-scheme = 索引指向“{ $target }”，它既不是笔记，也不是网页。
finding-pointer-escapes = 索引指向“{ $target }”，它在这个记忆库之外。
finding-broken-pointer = 索引指向“{ $target }”，但这个文件不存在。
finding-pointer-into-excluded = 索引指向“{ $target }”，它已归档或不是笔记。如果它是归档清单，这是正常的。
finding-duplicate-pointer = 索引 { $count } 次指向“{ $target }”，白白占用空间。
finding-orphan = { $agent } 找不到这条笔记，因为索引里没有列出它。
finding-not-indexed = { $agent } 只能通过别的笔记找到这条笔记，因为索引里没有列出它。
finding-leaky-line = 索引第 { $line } 行太长（{ $bytes } 字节），每次对话都会占用空间。请控制在 { $limit } 字节以内，其余写进笔记。

## 笔记

finding-duplicate-slug = “{ $other }”的文件名与它相同，智能体会把两者当成同一条笔记。
finding-duplicate-slug-case = “{ $other }”与它只差大小写或重音写法，在 macOS 和 Windows 上会互相覆盖。
finding-wikilink-unresolved = 链接 [[{ $target }]] 已失效：没有这个名称的笔记，或者它已归档。
finding-wikilink-has-path = 链接 [[{ $target }]] 带有文件夹，因此无效。请只写笔记的文件名。
finding-bloated-note = 这条笔记太长（{ $bytes } 字节，通常 { $limit } 字节就够了）。较早的记录可以移入归档。
finding-no-frontmatter = 这条笔记开头没有夹在两行“---”之间的头部。
finding-frontmatter-unclosed = 头部缺少结尾的“---”，因此全都不会被读取。
finding-frontmatter-bad-line = 头部中的“{ $key }”不是“键: 值”的形式。
finding-quote-unclosed = “{ $key }”的值以引号开头，却没有以引号结尾。
finding-quote-unescaped = “{ $key }”的值中间有未加反斜杠的引号。
finding-duplicate-key = “{ $key }”在头部中出现了不止一次，只有最后一次生效。
finding-missing-name = 头部缺少名称（name）。
finding-missing-description = 头部缺少描述（description），智能体靠它判断要不要读这条笔记。
finding-missing-type = 头部缺少类型（type）。
finding-invalid-type = “{ $value }”不是有效的类型：user、feedback、project、reference、moment、upcoming 或 self。
finding-invalid-scope = “{ $value }”不是有效的范围：global 或 repo。
finding-missing-scope = 这条笔记没有说明它处处适用，还是只适用于一个仓库。请加上“scope: global”或“scope: repo”。
finding-missing-date = 头部缺少“{ $key }”日期。
finding-invalid-date = “{ $key }”的值是“{ $value }”，不是 YYYY-MM-DD 形式的日期。
finding-missing-why = 这条笔记缺少“为什么：”一行，智能体无从判断它何时不再适用。
finding-missing-how = 这条笔记缺少“怎么用：”一行。
finding-invalid-skill = { $flaw }
finding-name-mismatch = 笔记名为“{ $value }”，与文件名不一致。链接以文件名为准。

## 安全

finding-credential = 这看起来是一个凭据（{ $masked }）。记忆是会发给模型的明文：请删掉它；如果它是真的，还应当更换。
finding-injection = “{ $phrase }”是在要求模型放弃原有指令。
finding-invisible-characters = 其中有 { $count } 个不可见字符（第一个是 { $first }），模型读得到，你却看不到。
finding-not-git-ignored = Git 没有忽略这个记忆库，它可能随 { $repository } 一起被提交和公开。

## 项目与重复

finding-project-gone = 项目文件夹 { $folder } 已不存在，但仍保留着它的 { $count } 项内容。
finding-branch-gone = 有 { $count } 条事实仅限于“{ $branches }”，但这个分支已不存在，智能体不会再看到。
finding-branch-in-text = 这条事实的正文引用了“[branch:{ $branches }]”，Memory Evolve 会把它当成分支限制，在其他分支上隐藏这条事实。
finding-near-duplicate = { $count } 项内容说的基本是同一件事（相似度 { $percent }%）。
finding-repeated-fact = { $projects } 个项目各自记着同一件事（相似度 { $percent }%）。
merge-caution = 合并后，{ $agent } 在“{ $place }”中可能就看不到这项内容了。

## 修复

fix-add-pointer = 加入索引
fix-archive = 归档
fix-restore = 恢复笔记
fix-repoint = 改为指向 { $name }
fix-remove-pointer = 从索引中移除
fix-drop-repeats = 移除重复的行
fix-build-index = 生成索引
fix-rename = 重命名
fix-bare-wikilink = 只保留文件名
fix-remove-link = 移除链接
fix-shorten = 缩短，其余移入笔记
fix-split = 归档较早的记录
fix-add-frontmatter = 补上头部
fix-set-field = 将 { $key } 设为“{ $value }”
fix-frontmatter-unclosed = 补上结尾
fix-frontmatter-bad-line = 改为注释
fix-quote-unclosed = 修正引号
fix-quote-unescaped = 修正引号
fix-duplicate-key = 保留最后一个
fix-missing-name = 按文件名命名
fix-name-mismatch = 按文件名命名
fix-invalid-type = 改为小写
fix-invalid-scope = 改为小写
fix-invalid-date = 改为标准日期
fix-missing-why = 补上冒号
fix-missing-how = 补上冒号
fix-line-endings = 转换换行符
fix-respace = 修正空白
fix-drop-line = 删除这一行
fix-date-todo = 记为今天
fix-mend-skill = 修正头部
fix-git-ignore = 让 Git 忽略它
fix-redact = 从文中删去凭据
fix-strip-invisible = 删除这些字符
fix-every-branch = 适用于所有分支
fix-merge = 保留一项，其余归档
fix-make-global = 保留一项，用于所有项目

operation-fixed = 已修复 { $count } 个问题
operation-dismissed = 已忽略 { $count } 个问题
operation-undismissed = 已重新显示 { $count } 个问题
operation-merged-duplicates = 已将 { $items } 项合并为一项
invalid-merge = 合并需要一项保留的内容，以及至少一项其他内容。
invalid-index-ends-in-code = 索引中有未闭合的代码块或注释，新加的行不会生效。请先把它闭合。
invalid-no-memory = 在 { $value } 中没有找到任何智能体的记忆。

## 保存方式特殊的文件

odd-cr-only = { $path } 只用 CR 换行，智能体会把它读成一整行，因此不会写入该文件。请在“健康”中转换换行符，或运行“memtend doctor --fix”。
finding-cr-only = 该文件只用 CR 换行，智能体会把它读成一整行。转换换行符之前，Memtend 不会改动它。
finding-padded-delimiter = 第 { $line } 行的“§”旁边有空白，智能体会把前后两条当成一条。在 Memtend 中做任何修改都会顺带修正。
finding-tag-spelling = Memory Evolve 把“[{ $tag }]”当作正文，它在那里不起作用。标签须用小写，且不含空格。
finding-key-case = 键名须用小写，“{ $value }”不会被当作“{ $key }”。
finding-name-case = 该文件名为“{ $name }”，而智能体要找的是“{ $wanted }”，在 Linux 上这是两个文件。请重命名。
finding-bad-json = 这不是有效的 JSON 对象（见第 { $line } 行），其中的设置均未采用。
finding-json-bom = 文件以字节顺序标记（BOM）开头，Memory Evolve 会因此无法加载。请另存为不带 BOM 的 UTF-8。
finding-cap-ignored = Engramory 忽略了“{ $key }”的这项设置，使用的是默认值。键名须完全一致，值须是不带引号的正整数。
fix-no-frontmatter = 删除上方的空行
fix-key-case = 改为小写
fix-respell = 修正标签
yaml-syntax = 第 { $line } 行有语法错误
yaml-deep = 嵌套超过 { $limit } 层
yaml-large = 值超过 { $limit } 个
yaml-documents = 含有多个文档
yaml-repeated = 键 { $key } 重复
yaml-no-list = 不是列表
