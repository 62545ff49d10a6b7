todos-add = Add a todo
todos-add-placeholder = Add a todo…
todos-add-to = Add it to
todos-restore-to = Restore it to the project…
todos-finish = Done
todos-reopen = Reopen
todos-done-at = Done { $time }
todos-overdue =
    { $count ->
        [one] 1 day late
       *[other] { $count } days late
    }

## Properties

todos-unset = None
todos-status = Status
todos-set-status = Set status…
todos-status-pending = To do
todos-status-doing = In progress
todos-status-blocked = Blocked
todos-status-done = Done
todos-status-cancelled = Cancelled
todos-quadrant = Priority
todos-set-quadrant = Set priority…
todos-quadrant-q1 = Important and urgent
todos-quadrant-q2 = Important
todos-quadrant-q3 = Urgent
todos-quadrant-q4 = Not important or urgent
todos-quadrant-none = No priority
todos-due = Due
todos-set-due = Set due date…
todos-no-due = No due date
todos-category = Category
todos-set-category = Set category…
todos-no-category = No category

## Views and filters

todos-layout = Layout
todos-list = List
todos-board = Board
todos-show-list = Show as a list
todos-show-board = Show as a board
todos-next-cell = Next quadrant
todos-previous-cell = Previous quadrant
todos-view-smart = Pressing
todos-view-open = All open
todos-view-all = Open and finished
todos-view-past = Also done on earlier days
todos-view-expired = Also left undone on earlier days
todos-in-list = List
todos-all-lists = All lists
todos-filter = Filter
todos-no-filter = No filter
todos-due-only = Due today or overdue

## Nothing to show

todos-empty = No todos here
todos-empty-text = Todos that you or an agent add appear here, if the filters above let them through.
todos-empty-smart = Nothing is pressing
todos-empty-smart-text = This view shows what is due, what is important and what is on today’s list.
todos-show-open = Show all open todos
todos-empty-cell = Drag a todo here, or press { $key }.
