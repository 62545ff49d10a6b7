settings-search = Search

meaning-title = Search by meaning
meaning-text = Search always matches words and their other forms. With a small model on this computer, it also finds other wordings and other languages, and the Inbox and Checkup notice more duplicates.
meaning-offer = Find other wordings and languages too.
meaning-private = The model is downloaded once, from the Hugging Face hub. It runs on this computer, and none of your text is sent anywhere.
meaning-install = Download the model ({ $megabytes } MB)
meaning-stop = Stop
meaning-remove = Remove the model
meaning-state = { $state ->
    [ready] The model is installed
    [damaged] The model cannot be used
   *[missing] The model is not installed
}
meaning-from-folder = Without a connection, install it from a folder: memtend model install --from DIR
