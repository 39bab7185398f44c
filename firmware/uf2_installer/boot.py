# Runs at every start of a Pico that was flashed with our UF2 file. That UF2 makes MicroPython mount
# a small extra filesystem, which holds this folder and the compressed program. This script installs
# the program on the main filesystem if that is not yet done, then mounts the main one as "/".
import rp2
import vfs

try:
    open("/installed").close()
    files = vfs.VfsLfs2(rp2.Flash(start=0), progsize=256)
except OSError:
    from unpack import unpack

    files = unpack()
vfs.umount("/")
vfs.mount(files, "/")
