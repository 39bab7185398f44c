"""Runs at power-on. Imports MicroPython's hardware modules, and passes them to the firmware."""

if __name__ == "__main__":
    import gc
    import io
    import select
    import sys
    import time

    import machine
    import rp2
    import vfs

    def traceback(error: Exception) -> str:
        text = io.StringIO()
        sys.print_exception(error, text)
        return str(text.getvalue())

    try:
        from picoteller.app.fast_imports import CHUNK_FOLDER, ChunkFolder
        from picoteller.app.heap import Heap
        from picoteller.app.pico_platform import System
        from picoteller.debuglink.main_loop_with_usb import Server

        # Reuse the filesystem that is already mounted. Mounting it a second time would corrupt it.
        files = next(files for files, path in vfs.mount() if path == "/")
        # Both `type: ignore`s: MicroPython's stubs do not match the protocols in picoteller.ports.
        heap = Heap(gc, sys.modules)  # type: ignore[arg-type]
        processor = sys.implementation._machine
        # `start=0` opens the filesystem's part of the flash. Our UF2 file patches MicroPython so
        # that a plain `rp2.Flash()` opens another part, which holds the firmware's installer.
        flash = rp2.Flash(start=0)
        del rp2, sys.modules["rp2"]  # Unload `rp2`, whose PIO assembler would waste heap.
        system = System(machine, time, files, processor, traceback, heap, flash)  # type: ignore[arg-type]
        poller = select.poll()
        poller.register(sys.stdin, select.POLLIN)
        server = Server(system, poller, sys.stdin.buffer, sys.stdout.buffer)
        vfs.mount(ChunkFolder(files), CHUNK_FOLDER)
        usual_path, sys.path = sys.path, [CHUNK_FOLDER]
        try:
            server.run()
        finally:  # After Ctrl-C, give the REPL its usual import path back.
            sys.path = usual_path
            vfs.umount(CHUNK_FOLDER)
    except Exception as error:
        # The program is damaged, so nothing can be shown. Sleep, as idling at the REPL would drain
        # the batteries. Wait half a minute first, since USB cannot connect during a light sleep.
        sys.print_exception(error)
        time.sleep(30)
        while True:
            machine.lightsleep(1000)
