nav-graph = Graph
graph-choose = Choose a graph
graph-empty = No entities yet
graph-empty-text = Some agents keep people, projects and how they relate in a knowledge graph, as the MCP memory server does. What they save shows here.
graph-trouble = This graph cannot be shown

## The list

graph-entities = Entities
graph-search = Search this graph
graph-no-match = The search looks at names, types and observations.
graph-filter-type = Filter by type
graph-all-types = All types
graph-order = Sort by
graph-order-connected = Most relations
graph-order-name = Name
graph-order-newest = Newest
graph-repeated-mark = Repeated

## The picture

graph-picture = { $count ->
    [one] A picture of 1 entity. The arrow keys move it.
   *[other] A picture of { $count } entities and their relations. The arrow keys move it.
}
graph-near = Neighbours
graph-whole = Whole graph
graph-shown = { $count } of { $total }
graph-expand = Show more neighbours of…
graph-zoom-in = Zoom in
graph-zoom-out = Zoom out
graph-fit = Fit the picture
graph-enlarge = Enlarge the picture
graph-shrink = Show the entity again

## An entity

graph-name = Name
graph-type = Type
graph-observe = Add an observation
graph-move-observation = Move to another entity
graph-hidden-why = dsh-tool-memory shows the model only an entity’s first five observations.
graph-no-relations = Nothing is related to it yet.
graph-outgoing = Outgoing
graph-incoming = Incoming

## Changes

graph-new = New entity
graph-rename = Rename
graph-retype = Change type
graph-relate = Add relation
graph-relate-to = Relate “{ $name }” to…
graph-reverse = Reverse
graph-merge = Merge
graph-merge-into = Merge “{ $name }” into…
graph-merge-keep = Which name stays?
graph-merge-title = Merge into “{ $name }”
graph-merge-text = “{ $name }” keeps its name and type, and gains every observation and relation of the others.
graph-merge-verb = Merge
graph-delete-title = { $count ->
    [one] Delete “{ $name }”
   *[other] Delete { $count } entities
}
graph-cascade = { $count ->
    [one] 1 relation is deleted too
   *[other] { $count } relations are deleted too
}
graph-copy = Copy to another graph
graph-copy-title = Copy to { $graph }
graph-copy-verb = Copy
graph-move = Move to another graph
graph-move-title = Move to { $graph }
graph-move-verb = Move
graph-transfer-text = A relation goes along if both its ends are then in that graph. An entity that is there already gains the observations it lacks.
graph-repairs = { $count ->
    [one] 1 repair
   *[other] { $count } repairs
}
graph-repair-verb = Repair
