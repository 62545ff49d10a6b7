## How a result was found

search-match-partial = Partial match
search-match-meaning = By meaning

## The model

model-installing = Getting the model: { $done } of { $total } MB
model-indexing = Indexing by meaning, newest first: { $done } of { $total } passages
model-unused = Searching by words only. { $cause }
model-duplicates = These two may say the same in other words or another language. Read both before you merge them.
model-named = The variable MEMTEND_MODEL names this folder.

invalid-model-missing = The search model is not in { $value }. It needs model.safetensors and tokenizer.json there.
invalid-model-damaged = The search model in { $value } is damaged. Install it again to replace it.
invalid-model-named-damaged = The search model in { $value } is damaged, or is not paraphrase-multilingual-MiniLM-L12-v2. Replace its files, or unset MEMTEND_MODEL.
invalid-model-not-installed = The search model is not installed. Run `memtend model install` first.
invalid-model-not-there = There is no { $value }. Name the folder that holds the model’s files.
invalid-model-other = { $value } is damaged, or belongs to another model than paraphrase-multilingual-MiniLM-L12-v2.
invalid-model-hash = The download of { $value } is not the file that was expected, so it was deleted. Try again.
invalid-model-download = The model could not be downloaded ({ $value }). Try again to resume, or set HF_ENDPOINT to a mirror.
invalid-model-offline = HF_HUB_OFFLINE is set, so the model was not downloaded. Unset it, or install the model from a folder.
invalid-model-busy = The model is being installed by another window or command. Wait for that to end.
invalid-vectors-damaged = { $value } is damaged. It is only a cache, and is made again when the model is next loaded.

cli-model-offer = Search matches words only. To find other wordings and other languages too, run `memtend model install`, which downloads { $megabytes } MB.
cli-model-ready = Search by meaning is on.
cli-model-read = Passages indexed: { $done } of { $total }.
cli-model-behind = Some memories are not indexed by meaning yet. `memtend model index` does the rest.
