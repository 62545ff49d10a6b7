### Where a memory came from, whether it is used, and conversations. Both the command and the window say these.

origin-day = on { $day }
origin-day-in = on { $day } in { $project }
origin-learned = { $manner ->
    [background] { $agent } saved this in the background { $occasion }
    [after_web] { $agent } learned this { $occasion }, just after reading from the web
   *[turn] { $agent } learned this { $occasion }
    }{ $prompt ->
    [known] { $manner ->
        [after_web] . You had said:
       *[other] , after you said:
        }
   *[unknown] .
    }
origin-changed = { $manner ->
    [background] { $agent } last changed it in the background { $occasion }
    [after_web] { $agent } last changed it { $occasion }, just after reading from the web
   *[turn] { $agent } last changed it { $occasion }
    }{ $prompt ->
    [known] { $manner ->
        [after_web] . You had said:
       *[other] , after you said:
        }
   *[unknown] .
    }
origin-made-change = { $agent } made this change { $manner ->
    [background] in the background
    [after_web] just after reading from the web
   *[turn] in a conversation
    }{ $prompt ->
    [known] . You had said:
   *[unknown] .
    }
origin-conversation = Conversation { $conversation }
origin-unknown = No conversation on this machine shows where this came from.
origin-lost = It came from conversation { $conversation }, which Memtend cannot find on this machine.
origin-kept = That conversation is no longer on this machine. Memtend kept these details of it.
origin-expires = { $agent } will delete the conversation on or after { $day }. Memtend keeps the prompts that led to memories.
origin-resume = To resume it:
origin-age = { $source ->
    [file] Its file last changed on { $day }, so it may be older.
    [history] First seen on { $day }.
   *[other] Written on { $day }.
    }

origin-use-loaded = Loaded { $count ->
    [1] once
    [2] twice
   *[other] { $count } times
    }
origin-use-recalled = Recalled { $count ->
    [1] once
    [2] twice
   *[other] { $count } times
    }
origin-use-read = Read { $count ->
    [1] once
    [2] twice
   *[other] { $count } times
    }
origin-use-cited = Cited { $count ->
    [1] once
    [2] twice
   *[other] { $count } times
    }
origin-use-last = last on { $day }
origin-use-over = based on { $count ->
    [one] 1 conversation
   *[other] { $count } conversations
    }
origin-use-none = { $count ->
    [0] No conversation on this machine can show whether it is used.
    [one] No use was seen in 1 conversation, though agents do not record every use.
   *[other] No use was seen in { $count } conversations, though agents do not record every use.
    }

conversations-progress = Reading { $count ->
    [one] 1 conversation
   *[other] { $count } conversations
    }… { $percent }%
conversations-speaker = { $speaker ->
    [person] You
   *[agent] { $agent }
    }
conversations-forgotten = (forgotten)
conversations-count = { $count ->
    [one] 1 conversation
   *[other] { $count } conversations
    }
conversations-deleted-after = { $agent } deletes a conversation after { $count ->
    [one] 1 day
   *[other] { $count } days
    }.
conversations-never-deleted = { $agent } does not delete conversations.
conversations-kept = { $count ->
    [0] When a prompt leads to a memory, Memtend keeps the start of it for as long as the memory lasts.
    [one] Memtend keeps the prompt that led to 1 memory, for as long as that memory lasts.
   *[other] Memtend keeps the prompts that led to { $count } memories, for as long as those memories last.
    }
conversations-private = Conversations are read on this machine only. They are never changed, and no agent is given them.

invalid-conversation-gone = That conversation is no longer on this machine.
invalid-conversations-off = Conversations are not being read. Turn that on in Settings, or with “memtend conversations on”.

budget-why-used = { $count ->
    [0] used today
    [one] last used yesterday
   *[other] last used { $count } days ago
    }
