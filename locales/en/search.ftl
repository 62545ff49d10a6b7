## How a result was found

search-match-partial = Partial match
search-match-meaning = By meaning

## The model

model-installing = Getting the model: { $done } of { $total } MB
model-indexing = The model is reading your memory: { $done } of { $total } statements
model-unused = Going by words alone. { $cause }

invalid-model-missing = The search model is not in { $value }. It needs model.safetensors and tokenizer.json there.
invalid-model-damaged = The search model in { $value } is damaged, or is another model. Install it again to replace it.
invalid-model-not-installed = The search model is not installed. Run `memtend model install` first.
invalid-model-not-there = There is no { $value }. Name the folder that holds the model’s files.
invalid-model-other = { $value } is damaged, or belongs to another model than paraphrase-multilingual-MiniLM-L12-v2.
invalid-model-hash = The download of { $value } is not the file that was expected, so it was deleted. Try again.
invalid-model-download = The model could not be downloaded ({ $value }). Trying again goes on from where this stopped.
invalid-model-offline = HF_HUB_OFFLINE is set, so the model was not downloaded. Unset it, or install the model from a folder.
invalid-model-busy = The model is being installed already.
invalid-vectors-damaged = { $value } is damaged. It is only a cache, and is made again when the model is next loaded.

cli-model-offer = Search goes by words. To find other wordings and other languages too, run `memtend model install`, which downloads { $megabytes } MB.
cli-model-ready = Search goes by meaning as well as by words.
cli-model-read = The model has read { $done } of { $total } statements.
cli-model-behind = The model has not read everything yet. `memtend model index` does the rest.
