# Review

count-index_text = { $count } 行索引
