editing-part = { $part ->
    [description] { $kind ->
        [fact] Summary
       *[note] Description
    }
    [title] { $kind ->
        [entity] Name
       *[note] Title
    }
    [hook] Index line
   *[text] Text
}
editing-back = Back to editing

## A change made under an open editor

editing-conflict-title = This was changed while you edited it
editing-conflict-text = { $part ->
    [text] These lines were changed by you and by something else. Your choice is about them alone: all other changes are kept.
    [description] The description was changed by you and by something else.
    [hook] The index line was changed by you and by something else.
    [item_type] The type was changed by you and by something else.
   *[name] The title or name was changed by you and by something else.
}
editing-mine = Yours
editing-line-removed = (removed)
editing-keep-mine = Keep mine
editing-keep-theirs = Keep the other change
editing-keep-both = Keep both
editing-observation-gone = This observation was changed or removed while you edited it. You can add your text as a new one.
editing-add-as-new = Add as new

## The same claim elsewhere

editing-repeats-title = Change it here too?
editing-repeats-text = The old wording is in other parts of this memory, and an agent often reads only those.
editing-repeat-was = Was: { $text }
editing-repeat-unsure = This may still make the old claim. Reword it, or leave it as it is.

## Correct

editing-item-gone = What you were editing has been removed or replaced meanwhile, so this text cannot be saved over it.
editing-unticked = { $count ->
    [one] 1 other item holds these words, and is not ticked.
   *[other] { $count } other items hold these words, and are not ticked.
}
editing-tick-all = Show and tick all
