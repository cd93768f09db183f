// Uploads and responses to start from. The first is shown when the page opens.

/** @type {{ label: string, body: string, isHex?: boolean, name?: string, headers?: string, url?: string, as?: string }[]} */
export const EXAMPLES = [
  { label: "HTML with no type", body: "<!doctype html>\n<script>alert(1)</script>" },
  { label: "PHP named as a picture", body: "<?php echo 1; ?>", name: "avatar.png" },
  {
    label: "An animation named .png",
    body: `47 49 46 38 39 61 01 00 01 00 80 00 00 00 00 00 FF FF FF
2C 00 00 00 00 01 00 01 00 00 02 02 44 01 00
2C 00 00 00 00 01 00 01 00 00 02 02 4C 01 00 3B`,
    isHex: true,
    name: "blink.png",
  },
  {
    label: "A JPEG sent as GIF",
    body: "FF D8 FF E0 00 10 4A 46 49 46 00 01 01 00 00 01",
    isHex: true,
    headers: "Content-Type: image/gif",
  },
  { label: "A table taken for an image", body: "BMI,age\n22.5,31\n27.1,45\n" },
  { label: "Browsers disagree", body: "<alice@example.org> wrote:", as: "document" },
  {
    label: "A PDF by its URL",
    body: "%PDF-1.7",
    headers: "Content-Type: application/octet-stream",
    url: "/report.pdf",
    as: "document",
  },
  { label: "Text run as a script", body: "alert(1)", headers: "Content-Type: text/plain" },
];
