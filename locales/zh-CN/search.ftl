## How a result was found

search-match-partial = 部分匹配
search-match-meaning = 意思相近

## The model

model-installing = 正在获取模型：{ $done } / { $total } MB
model-indexing = 正在从新到旧建立语义索引：{ $done } / { $total } 段
model-unused = 这次只按词语查找。{ $cause }
model-duplicates = 这两项可能是同一件事的不同说法或翻译。合并前请把两项都读一遍。
model-named = 此文件夹由环境变量 MEMTEND_MODEL 指定。

invalid-model-missing = { $value } 中没有搜索模型。那里需要有 model.safetensors 和 tokenizer.json。
invalid-model-damaged = { $value } 中的搜索模型已损坏。重新安装即可替换。
invalid-model-named-damaged = { $value } 中的搜索模型已损坏，或者不是 paraphrase-multilingual-MiniLM-L12-v2。请替换其中的文件，或取消 MEMTEND_MODEL。
invalid-model-not-installed = 尚未安装搜索模型。请先运行 `memtend model install`。
invalid-model-not-there = 找不到 { $value }。请指定存放模型文件的文件夹。
invalid-model-other = { $value } 已损坏，或者不属于 paraphrase-multilingual-MiniLM-L12-v2 模型。
invalid-model-hash = 下载到的 { $value } 不是预期的文件，已删除。请重试。
invalid-model-download = 无法下载模型（{ $value }）。重试会从中断处继续；也可以用 HF_ENDPOINT 指定镜像站。
invalid-model-offline = 已设置 HF_HUB_OFFLINE，所以没有下载模型。请取消该设置，或从文件夹安装模型。
invalid-model-busy = 另一个窗口或命令正在安装模型，请等它结束。
invalid-vectors-damaged = { $value } 已损坏。它只是缓存，下次加载模型时会重建。

cli-model-offer = 搜索目前只按词语进行。若还想找到不同说法和其他语言的内容，请运行 `memtend model install`，需要下载 { $megabytes } MB。
cli-model-ready = 按意思搜索已开启。
cli-model-read = 已建立索引：{ $done } / { $total } 段。
cli-model-behind = 还有部分记忆没有建立语义索引。运行 `memtend model index` 可以完成其余部分。
