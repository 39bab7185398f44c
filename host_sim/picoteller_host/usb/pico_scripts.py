"""MicroPython source that the computer sends to a unit's prompt, to run on the Pico."""

from picoteller.board.drivers.naps_and_watchdog import USB_FRAME
from picoteller.debuglink.reset_when_unplugged import CABLE_LOOK_MS, SILENT_LOOKS

# The watchdog keeps running after the firmware stops, and would reset the Pico. This script stops
# it by clearing its control register.
STOP_WATCHDOG = """
import os, sys, machine
if sys.platform == 'rp2':
 machine.mem32[0x400D8000 if 'RP2350' in os.uname().machine else 0x40058000] = 0
"""

# Restarts the Pico once the USB frame counter stops, which means that the cable has been pulled.
# The firmware's CableWatch does the same, but is not running when this script is needed.
WATCH_CABLE = f"""
import machine, sys
heard = [0, 0]
def look(timer):
 frame = machine.mem32[{USB_FRAME}]
 heard[1] = heard[1] + 1 if frame == heard[0] else 0
 heard[0] = frame
 if heard[1] >= {SILENT_LOOKS}: machine.reset()
if sys.platform == 'rp2': cable_watch = machine.Timer(period={CABLE_LOOK_MS}, callback=look)
"""

# If power is cut while a file is being renamed, littlefs hides that file until the next write.
# The last two lines of this script force a write, by renaming main.py to itself.
HELPERS = """
import os, sys, json, binascii as B
def parts(p):
 with open(p, 'rb') as f:
  while b := f.read(1536): yield b
def digest(p):
 n = c = 0
 for b in parts(p): n += len(b); c = B.crc32(b, c)
 return n, c
def walk(d):
 try: es = list(os.ilistdir(d or '/'))
 except OSError: return
 for e in es:
  p = d + '/' + e[0]
  if e[1] == 0x4000: yield from walk(p)
  else: yield p
def send(p):
 for b in parts(p): sys.stdout.buffer.write(B.b2a_base64(b))
 print(digest(p))
def folders(p):
 for i in range(1, len(p)):
  if p[i] == '/':
   try: os.mkdir(p[:i])
   except OSError: pass
def receive(p, n, k):
 folders(p)
 with open(p, 'wb') as f:
  while n:
   m = min(n, k); n -= m
   print('.', end='')
   f.write(B.a2b_base64(sys.stdin.buffer.read((m + 2) // 3 * 4)))
 print(digest(p))
def delete(p):
 try: mode = os.stat(p)[0]
 except OSError: return
 if mode & 0x4000:
  for e in os.listdir(p): delete(p + '/' + e)
 os.remove(p)
def move(a, b):
 folders(b); os.rename(a, b)
try: os.rename('/main.py', '/main.py')
except OSError: pass
"""

# The build shortens the firmware's identifiers, but leaves alone any that appear in this script.
# `watch` returns when the test progresses, and at least every 2 s so a pulled cable is noticed.
HARDWARE_TEST = """
import machine, time, vfs
from picoteller import Runtime, System
files = [files for files, path in vfs.mount() if path == '/'][0]
unit = Runtime(System(machine, time, files, {processor!r}, repr)).start()
unit.step()
test = unit.hardware_test()
unit.screens.change(0, test)
unit.feedback.redraw()
words = unit.english()
def progress():
 return test.changes, unit.screens.top is test
def watch(seen):
 began = time.ticks_ms()
 while progress() == seen and time.ticks_diff(time.ticks_ms(), began) < 2000:
  time.sleep_ms(unit.step())
 unit.step()
 return progress(), test.report(words)
def finish():
 unit.hardware.sleep()
 return test.finished
"""

# Run this after HARDWARE_TEST to get the report in another of the unit's languages.
TEST_LANGUAGE = "words = type(words)(files, {language!r}, False)"
