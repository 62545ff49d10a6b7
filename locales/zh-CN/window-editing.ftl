editing-part = { $part ->
    [description] { $kind ->
        [fact] 摘要
       *[note] 描述
    }
    [title] { $kind ->
        [entity] 名称
       *[note] 标题
    }
    [hook] 索引摘要
   *[text] 正文
}
editing-back = 返回编辑

## 编辑期间发生的改动

editing-conflict-title = 你编辑期间，这条内容被改动了
editing-conflict-text = { $part ->
    [text] 你和其他程序都改了这几行。你的选择只针对这几行，其余改动都会保留。
    [description] 你和其他程序都改了描述。
    [hook] 你和其他程序都改了索引摘要。
    [item_type] 你和其他程序都改了类型。
   *[name] 你和其他程序都改了标题或名称。
}
editing-mine = 你的版本
editing-line-removed = （已删除）
editing-keep-mine = 保留我的
editing-keep-theirs = 保留对方的改动
editing-keep-both = 两者都保留
editing-observation-gone = 你编辑期间，这条观察被改动或删除了。可以把你的文字添加为一条新的观察。
editing-add-as-new = 添加为新观察

## 其他位置的同一说法

editing-repeats-title = 这些地方也要改吗？
editing-repeats-text = 这条记忆的其他部分还有旧说法，而智能体往往只读这些部分。
editing-repeat-was = 原为：{ $text }
editing-repeat-unsure = 这里可能仍是旧说法。可以改写，也可以保持不变。

## 更正

editing-item-gone = 你正在编辑的内容已被删除或替换，这段文字无法保存到原处。
editing-unticked = 另有 { $count } 个条目包含这些文字，尚未勾选。
editing-tick-all = 全部显示并勾选
