"""Scrolls a 640x360 picture over the whole display at 60 frames a second, in pygame-ce. Usage: scroll.py WAY"""
import random, sys, time
import pygame as pg

SIZE = (640, 360)
way = sys.argv[1]
pg.display.init()
if way == "transform":
    window = pg.display.set_mode(pg.display.get_desktop_sizes()[0], pg.NOFRAME)
    screen = pg.Surface(SIZE).convert()
else:
    # SDL's renderer enlarges it. With no window manager the window has to be given the display's size.
    screen = pg.display.set_mode(SIZE, pg.SCALED | pg.NOFRAME | pg.RESIZABLE)
    frame = pg.Window.from_display_module()
    frame.size, frame.position = pg.display.get_desktop_sizes()[0], (0, 0)
scenery = pg.image.frombytes(random.randbytes(1280 * 360 * 3), (1280, 360), "RGB").convert()

start, shown, reported = time.monotonic(), 0, 0
while True:
    pg.event.get()
    screen.blit(scenery, (-(shown % 640), 0))
    if way == "transform":
        pg.transform.scale(screen, window.get_size(), window)
    pg.display.flip()
    shown += 1
    elapsed = time.monotonic() - start
    if int(elapsed) > reported:
        # This is the form of celblit's --stats.
        print(f"present {shown} x", file=sys.stderr, flush=True)
        shown, reported = 0, int(elapsed)
    # Clock.tick rounds to whole milliseconds, and would run at 62.5 frames a second.
    time.sleep(1 / 60 - elapsed % (1 / 60))
