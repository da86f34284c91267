"""The pygame-ce side of pygame.rs. Blit lists are built before timing."""
import itertools, json, math, sys, time
import pygame as pg

mode, requests, replies = sys.argv[1], sys.stdin.buffer, sys.stdout.buffer
effect, W, H, zoom, clear, drawn, shapes, frames, clears, ambient, sides, lighting = json.loads(requests.readline())
pg.display.set_mode((1, 1), depth=32)
target = pg.Surface((W * zoom, H * zoom)).convert()
flags = pg.BLEND_RGB_ADD if effect == "Add" else pg.BLEND_PREMULTIPLIED if mode == "premul" else 0


def load(w, h, alpha):
    image = pg.image.frombytes(requests.read(w * h * 4), (w, h), "RGBA").convert_alpha()
    if alpha == "Opaque":
        return image.convert()
    if mode == "premul":
        return image.premul_alpha()
    if mode == "key-rle" and alpha == "Cutout":
        keyed = pg.Surface((w, h)).convert()
        keyed.fill("magenta")
        keyed.blit(image, (0, 0))
        keyed.set_colorkey("magenta", pg.RLEACCEL)
        return keyed
    if mode == "blend-rle":
        image.set_alpha(255, pg.RLEACCEL)
    return image


def prepare(draws, after, lights):
    """Returns a function that draws one frame."""
    if effect.startswith("Upscale"):
        return lambda: pg.transform.scale(screen, target.get_size(), target)
    plain, full = [], []
    for index, x, y, tint, angle in draws:
        cell, at, tint = cells[int(index)], (int(x), int(y)), int(tint)
        plain.append((cell, at))
        colour = pg.Color(tint >> 16 & 255, tint >> 8 & 255, tint & 255, tint >> 24)
        full.append((cell, at, colour.premul_alpha() if flags else colour, -math.degrees(angle)))
    lights = [(glows[glow], tuple(at)) for glow, at in lights]

    def runs(first, end):
        """The lists for `fblits`, each with its flags. Opaque cells need none."""
        groups = itertools.groupby(range(first, end), lambda i: shapes[int(draws[i][0])][1] == "Opaque")
        return [([plain[i] for i in group], 0 if opaque else flags) for opaque, group in groups]

    unlit, lit = runs(after, len(draws)), runs(0, after)
    size, side = tuple(drawn), drawn[0]
    scratch = pg.Surface(size, pg.SRCALPHA).convert_alpha()

    def draw():
        blit = target.blit
        if clears:
            target.fill(clear)
        if effect == "Tint":
            for cell, at, colour, _ in full:
                tinted = cell.copy()
                tinted.fill(colour, None, pg.BLEND_RGBA_MULT)
                blit(tinted, at, None, flags)
        elif effect == "Scale":
            for cell, at in plain:
                blit(pg.transform.scale(cell, size, scratch), at, None, flags)
        elif effect == "Rotate":
            for cell, (x, y), _, degrees in full:
                turned = pg.transform.rotate(cell, degrees)
                blit(turned, turned.get_rect(center=(x + side // 2, y + side // 2)), None, flags)
        else:
            for run in lit:
                target.fblits(*run)
            if lights:
                light_map.fill(ambient)
                light_map.fblits(lights, pg.BLEND_RGB_ADD)
                blit(light_map, (0, 0), None, pg.BLEND_RGB_MULT)
            for run in unlit:
                target.fblits(*run)

    return draw


cells = [load(*size, alpha) for size, alpha in shapes]
glows = [pg.image.frombytes(requests.read(s * s * 4), (s, s), "RGBA").convert_alpha().premul_alpha() for s in sides]
light_map = pg.Surface((W, H)).convert()
screen = None if cells else load(W, H, "Opaque")
frames = [prepare(draws, *(lighting[i] if lighting else (len(draws), []))) for i, draws in enumerate(frames)]
replies.write(f"{pg.version.ver}\n".encode())
replies.flush()
for request in requests:
    if request == b"pixels\n":
        replies.write(pg.image.tobytes(target, "RGBA"))
    else:
        draw = frames[int(request)]
        start = time.perf_counter_ns()
        draw()
        replies.write(b"%d\n" % (time.perf_counter_ns() - start))
    replies.flush()
