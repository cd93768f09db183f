// Says whether `url` shows in an `img`, or plays in an `audio` or a `video`. Gives null if nothing came of it.
(url, name) => new Promise((resolve) => {
  setTimeout(() => resolve(null), 10000);
  const element = Object.assign(document.createElement(name), { src: url, preload: "auto" });
  element.onerror = () => resolve(false);
  element.onload = () => resolve(element.naturalWidth > 0);
  // Decoded data is as far as a browser gets without a click and a sound card.
  element.onloadeddata = () => resolve(element.duration > 0);
  document.body.replaceChildren(element);
})
