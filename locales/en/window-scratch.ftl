pad-private = No agent reads this.
pad-placeholder = Jot something down. It saves itself.
pad-saved = Saved
pad-saving = Saving…
pad-unsaved = Not saved
pad-trouble = The scratch pad cannot be shown
pad-conflict = Another program changed the same lines. Nothing is saved until you choose.
