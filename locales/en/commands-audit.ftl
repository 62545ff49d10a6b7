cli-audit-ask = Start { $agent }? [y/N]
cli-audit-again = To go through them afresh, add --again.
cli-audit-inbox = See the proposals with “memtend inbox”, and each one’s evidence with “memtend show ID”.
cli-audit-resume = What was reported so far is kept. Run the same command, without --again, to go on from there.
