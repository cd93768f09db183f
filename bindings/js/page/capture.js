// Finds the body in bytes that were captured from a network. Sniffed whole, a packet that holds a script is just binary.

/** Where the IP header starts: at once, or behind a loopback, Ethernet, Linux cooked, VLAN or Linux cooked v2 header. */
const LINK_LENGTHS = [0, 4, 14, 16, 18, 20];
/** Ethernet pads what it carries to this length. */
const PADDED_LENGTH = 46;
const [TCP, UDP] = [6, 17];

/**
 * @param {Uint8Array} bytes
 * @returns {{ body: Uint8Array, head: string, layers: string[] }} With any HTTP head, and the names of the
 *   layers that were taken off.
 */
export function unwrap(bytes) {
  const segment = LINK_LENGTHS.map((start) => ipPayload(bytes.subarray(start))).find((found) => found !== null);
  if (segment?.protocol === UDP) throw new Error("This is a UDP packet, and no body can be read from it.");
  const data = segment?.bytes.subarray((segment.bytes[12] >> 4) * 4) ?? bytes;
  const layers = segment ? ["IP", "TCP"] : [];
  const text = new TextDecoder("latin1").decode(data);
  if (segment && data.length === 0) throw new Error("This packet has no data. Paste the one that starts the response.");
  if (segment && data[0] >= 0x14 && data[0] <= 0x17 && data[1] === 3) {
    throw new Error("This packet is encrypted with TLS. Paste the decrypted response.");
  }
  if (/^[A-Z]+ \S+ HTTP\/1\.[01]\r\n/.test(text)) throw new Error("This is an HTTP request. Paste only the response.");
  if (!/^HTTP\/1\.[01] \d{3}/.test(text)) return { body: data, head: "", layers };

  const end = /\r?\n\r?\n/.exec(text);
  const body = data.subarray(end === null ? data.length : end.index + end[0].length);
  if (body.length === 0) throw new Error("These are a response's headers, without its body. Paste the body too.");
  return { body, head: new TextDecoder().decode(data.subarray(0, -body.length)), layers: [...layers, "HTTP"] };
}

/**
 * What an IPv4 or IPv6 packet carries, or null if this is not one. A dump may be cut short, but holds nothing more.
 * @param {Uint8Array} packet
 */
function ipPayload(packet) {
  /** @param {number} at */
  const word = (at) => (packet[at] << 8) | packet[at + 1];
  const isWholeV4 = packet[0] === 0x45 && (word(6) & ~0x4000) === 0;
  if (!isWholeV4 && packet[0] >> 4 !== 6) return null;
  const [start, end, protocol] = isWholeV4 ? [20, word(2), packet[9]] : [40, 40 + word(4), packet[6]];
  if (packet.length > Math.max(end, PADDED_LENGTH)) return null;
  const bytes = packet.subarray(start, end);
  const isTcp = protocol === TCP && bytes[12] >= 0x50 && bytes[12] % 16 === 0;
  const isUdp = protocol === UDP && word(start + 4) === end - start;
  return isTcp || isUdp ? { protocol, bytes } : null;
}
