# A small window from which the file in $DRAGGED can be dragged, as from a file manager.
package require tkdnd
wm geometry . 100x100+1300+0
pack [label .file -text file] -fill both -expand 1
tkdnd::drag_source register .file DND_Files
bind .file <<DragInitCmd>> {list copy DND_Files [list $env(DRAGGED)]}
tkwait visibility .file
puts ready
flush stdout
