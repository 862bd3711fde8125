"""Fictional mail, built by hand so that it can be as odd as real mail."""

HEADERS = {
    "From": "Boris Ivanov <boris@example.org>",
    "To": "anna@example.org",
    "Subject": "The lease",
    "Date": "Wed, 11 Mar 2026 09:30:00 +0100",
    "Message-ID": "<1@example.org>",
}


def mail(body="", **headers):
    """`Content_Type="…"` sets Content-Type, and None leaves a header out."""
    return part(body, **{**HEADERS, **{name.replace("_", "-"): value for name, value in headers.items()}})


def part(body, **headers):
    block = "".join(f"{name.replace('_', '-')}: {value}\n" for name, value in headers.items() if value is not None)
    return block.encode() + b"\n" + (body.encode() if isinstance(body, str) else body)


def multipart(kind, *parts, build=mail, **headers):
    body = b"".join(f"--{kind}\n".encode() + each + b"\n" for each in parts) + f"--{kind}--\n".encode()
    return build(body, Content_Type=f"multipart/{kind}; boundary={kind}", **headers)
