# Editing

refusal-edit_conflict = 你编辑期间，同样的几行被改动了，因此没有保存。
invalid-approve-elsewhere = 建议只能批准到提出它的智能体的记忆库。要交给 { $value }，请先批准，再移动。
invalid-double-braces = dsh 会把事实中的“{ $value }”当成它自己的变量，每一轮对话都会失败。请在花括号之间加空格，或改用单层花括号。
finding-double-braces = dsh 会把“{ $braces }”当成它自己的变量。只要载入这条事实，每一轮对话都可能失败。
fix-space-braces = 在花括号之间加空格
loss-links-unlinked = 它指向 { $value } 的链接会变成普通文字，因为那里有一条同名但无关的笔记。
loss-links-revived = 它指向 { $value } 的链接现在是断开的，移动后会指向那里的同名笔记。

## 命令

cli-side-mine = 你的内容
cli-hint-edit-again = 请用“memtend show”重新查看该条目，并在现有内容上修改。
cli-repeat-changed = { $part ->
    [title] 标题
    [hook] 索引行
   *[description] 描述或摘要
}中也有旧说法，已改为：{ $text }
cli-repeat-left = { $part ->
    [text] 正文中可能仍有旧说法，可用 --text 修改
    [title] 标题中可能仍有旧说法，可用 --title 修改
    [hook] 索引行中可能仍有旧说法，可用 --hook 修改
   *[description] 描述或摘要中可能仍有旧说法，可用 --description 修改
}。它现在是：{ $text }
invalid-undo-moved-since = 这条笔记后来被重命名或移动了。请先撤销第 { $value } 项更改。
