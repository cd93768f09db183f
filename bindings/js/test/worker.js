// The Worker that loading.test.js runs in workerd.

import { run } from "./vectors.js";

export default {
  async fetch(request) {
    const { pathname } = new URL(request.url);
    if (pathname === "/profile") {
      const { sniff } = await import("mime-sniff/profiles");
      return new Response(sniff(await request.arrayBuffer(), { profile: "extended" }));
    }
    const entries = {
      ...(await import("mime-sniff")),
      ...(await import("mime-sniff/identify")),
      ...(await import("mime-sniff/audit")),
      ...(await import("mime-sniff/upload")),
    };
    if (pathname === "/cases") return Response.json(await run(entries, await request.json()));
    try {
      const upload = await new entries.Policy([".jar"]).accept(request.body, { fileName: "a.jar" });
      return new Response(upload.body, { headers: upload.headers });
    } catch (error) {
      await error.body?.pipeTo(new WritableStream());
      return new Response(error.message, { status: 413 });
    }
  },
};
