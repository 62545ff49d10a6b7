settings-search = Search

meaning-title = Search by meaning
meaning-text = Search always matches words and their other forms. With a small model on this computer, it also finds other wordings and other languages, and the Inbox and Health notice more duplicates.
meaning-offer = Find other wordings and languages too.
meaning-private = The model comes from the Hugging Face hub. That download is the only request: no text leaves this computer.
meaning-install = Download the model ({ $megabytes } MB)
meaning-stop = Stop
meaning-remove = Remove the model
meaning-state = { $state ->
    [ready] The model is installed
    [damaged] The model cannot be used
   *[missing] The model is not installed
}
meaning-named = MEMTEND_MODEL names this folder.
meaning-from-folder = Without a connection, install it from a folder: memtend model install --from DIR
meaning-installing = Downloading the model: { $done } of { $total } MB
meaning-indexing = The model is reading your memory, newest first: { $done } of { $total }
meaning-unused = Going by words alone. { $cause }
meaning-match = { $how ->
    [meaning] By meaning
   *[partial] Partial match
}
meaning-alike = Near
