"""Generated requests with pictures, and a picture file of every kind that matters."""

import base64
import io
import struct
import zlib

from PIL import Image, PngImagePlugin

XMP = '<x:xmpmeta><rdf:Description tiff:Orientation="6"/></x:xmpmeta>'


def exif(orientation):
    tags = Image.Exif()
    tags[0x010F] = "maker"
    if orientation:
        tags[0x0112] = orientation
    return tags.tobytes()


def save(size=(60, 20), format="PNG", **options):
    file = io.BytesIO()
    Image.new("1" if format == "PNG" else "L", size).save(file, format, optimize=True, **options)
    return file.getvalue()


def encoded(data):
    return base64.b64encode(data).decode()


def url(data):
    return f"data:image/png;base64,{encoded(data)}"


def png_text(method, *arguments, **options):
    info = PngImagePlugin.PngInfo()
    getattr(info, method)(*arguments, **options)
    return save(pnginfo=info)


def png_ending_in(kind, data):
    chunk = struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    return save()[:-12] + chunk + save()[-12:]


def files():
    """URLs by name. All that can be opened are 60 by 20 before they are turned."""
    jpeg, gif, formats = save(format="JPEG"), save(format="GIF"), ["PNG", "JPEG", "WEBP"]
    noise = lambda format: (
        lambda file: Image.linear_gradient("L").resize((60, 20)).rotate(9).save(file, format) or file.getvalue()
    )(io.BytesIO())
    raw_exif = f"\nexif\n{len(exif(8))}\n{exif(8).hex()[:40]}\n{exif(8).hex()[40:]}\n"
    named = {
        **{f"{format} {turn}": save(format=format, exif=exif(turn)) for format in formats for turn in [4, 5, 8]},
        **{f"{format} XMP": save(format=format, xmp=XMP.encode(), exif=exif(None)) for format in formats[1:]},
        **{f"{format} cut short": noise(format)[: len(noise(format)) * 4 // 5] for format in [*formats, "GIF"]},
        "EXIF over XMP": save(format="JPEG", xmp=XMP.encode(), exif=exif(1)),
        "little-endian EXIF": save(exif=b"Exif\0\0II*\0" + struct.pack("<IHHHIII", 8, 1, 0x112, 4, 1, 6, 0)),
        "broken EXIF": save(format="JPEG", exif=exif(6)[:20]),
        "PNG XMP": png_text("add_itxt", "XML:com.adobe.xmp", XMP, "en", "key"),
        "PNG packed XMP": png_text("add_itxt", "XML:com.adobe.xmp", XMP, zip=True),
        "PNG raw profile": png_text("add_text", "Raw profile type exif", raw_exif, zip=True),
        "PNG EXIF after the pixels": png_ending_in(b"eXIf", exif(6)[6:]),
        "PNG with a trailer": save() + b"trailer",
        "progressive JPEG": save(format="JPEG", progressive=True),
        "JPEG with a trailer": jpeg + b"trailer",
        "JPEG with padding": jpeg[:20] + b"\0\xff\xff" + jpeg[20:],
        "lossless WEBP": save(format="WEBP", lossless=True),
        "GIF": save(format="GIF", comment=b"a comment"),
        "GIF without its end": gif[:-1],
        "GIF past its canvas": gif[:6] + struct.pack("<HH", 9, 9) + gif[10:],
        "no pixels": save()[:33] + save()[-12:],
        "too many pixels": jpeg.replace(struct.pack(">HH", 20, 60), struct.pack(">HH", 20000, 20000)),
        "no picture": b"<svg width='60' height='20'></svg>",
    }
    return {
        **{name: url(data) for name, data in named.items()},
        "upper-case scheme": "DATA:text/plain;a=b;base64," + encoded(save()),
        "not base64": "data:image/png," + encoded(save()),
        "line breaks": "data:image/png;base64," + base64.encodebytes(jpeg).decode(),
    }


def processor_kwargs(random, model):
    """Settings that the model's family knows, and now and then one that it does not."""
    pick = random.choice
    edge = lambda *edges: {"longest_edge": pick(edges)}
    least, most = pick([784, 10000, 200704]), pick([50176, 400000, 1003520])
    known = {
        "qwen": {
            "min_pixels": least,
            "max_pixels": most,
            "size": {"shortest_edge": least * 2, "longest_edge": most * 2},
        },
        "gemma3": {
            "do_pan_and_scan": True,
            "pan_and_scan_min_crop_size": pick([16, 100]),
            "pan_and_scan_max_num_crops": pick([1, 3, 6]),
            "pan_and_scan_min_ratio_to_activate": pick([1.0, 2.5]),
        },
        "gemma4": {"max_soft_tokens": pick([70, 140, 560, 100])},
        "pixtral mistral": {"size": edge(100, 512, 2000)},
        "llama4": {"max_patches": pick([1, 4, 9, 20]), "resize_to_max_canvas": pick([True, False])},
        "idefics3 smolvlm": {
            "size": edge(200, 364, 999),
            "max_image_size": edge(182, 512),
            "do_image_splitting": pick([True, False]),
        },
    }
    settings = next(settings for names, settings in known.items() if model.startswith(tuple(names.split())))
    kwargs = {name: value for name, value in settings.items() if random.random() < 0.6}
    if random.random() < 0.3 and "do_image_splitting" not in settings:
        kwargs = {"images_kwargs": {name: kwargs.pop(name) for name in list(kwargs) if random.random() < 0.7}, **kwargs}
    others = [{"max_pixels": 90000}, {"fps": 2}, {"patch_size": 7}, {"image_seq_len": 5}, {"image_seq_length": 5}]
    others += [{"do_resize": False}] * (not model.startswith(("gemma3", "llama4", "pixtral", "mistral3")))
    return kwargs | pick(others) if random.random() < 0.25 else kwargs


def truncated():
    """A picture near each end of a text, with cuts that spare it, reach it or leave nothing of it."""
    picture, text = {"type": "image_url", "image_url": {"url": url(save())}}, {"type": "text", "text": "word " * 70}
    for parts, spared in [([text, picture], "left"), ([picture, text], "right")]:
        for tokens, side in [(300, spared), (4, spared), (300, {"left": "right", "right": "left"}[spared])]:
            messages = [{"role": "user", "content": parts}]
            yield "chat/completions", {"messages": messages, "truncate_prompt_tokens": tokens, "truncation_side": side}


def request(random, model):
    pick = random.choice

    def side():
        # Half of them lie where a rounding or a tile's edge decides.
        edge = pick([14, 16, 48, 112, 336]) * random.randint(1, 9) + pick([-1, 0, 0, 1])
        return pick([edge, round(2 ** random.uniform(3, 11.5))])

    def content(picture, text):
        words = ["look", "a\n", "\nb", "c\n\n", ""]
        parts = [picture(save((side(), side()))) for _ in range(pick([1, 1, 2]))]
        parts += [{"type": text, "text": pick(words)} for _ in range(pick([0, 1, 2]))]
        return random.sample(parts, len(parts))

    user = lambda content: {"role": "user", "content": content}
    api, in_result = pick(["chat/completions"] * 3 + ["messages", "responses"]), random.random() < 0.3
    if api == "messages":
        parts = content(
            lambda data: {
                "type": "image",
                "source": {"type": "base64", "media_type": "image/png", "data": encoded(data)},
            },
            "text",
        )
        call = {"role": "assistant", "content": [{"type": "tool_use", "id": "call00001", "name": "f", "input": {}}]}
        result = user([{"type": "tool_result", "tool_use_id": "call00001", "content": parts}])
        return api, {"max_tokens": 9, "messages": [user("go"), call, result] if in_result else [user(parts)]}
    kwargs = {"mm_processor_kwargs": processor_kwargs(random, model)} if random.random() < 0.6 else {}
    if api == "responses":
        parts = content(lambda data: {"type": "input_image", "detail": "auto", "image_url": url(data)}, "input_text")
        call = {"type": "function_call", "call_id": "call00001", "name": "f", "arguments": "{}"}
        result = {"type": "function_call_output", "call_id": "call00001", "output": parts}
        return api, {"input": [user("go"), call, result] if in_result else [user(parts)], **kwargs}
    parts = content(lambda data: {"type": "image_url", "image_url": {"url": url(data)}}, "text")
    call = {
        "role": "assistant",
        "tool_calls": [{"id": "call00001", "type": "function", "function": {"name": "f", "arguments": "{}"}}],
    }
    result = {"role": "tool", "tool_call_id": "call00001", "content": parts}
    return api, {"messages": [user("go"), call, result] if in_result else [user(parts)], **kwargs}
