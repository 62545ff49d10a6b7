# Review

count-index_text = { $count ->
    [one] 1 index line
   *[other] { $count } index lines
}
