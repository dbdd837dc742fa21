// A hosted browser's front door: TLS, and a token in both the query and a header.
// Arguments: certificate, key, the browser's port, and the file to write our own port to.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { createServer } from "node:tls";

const [certificate, key, browserPort, portFile] = process.argv.slice(2);

const server = createServer({ cert: readFileSync(certificate), key: readFileSync(key) }, (client) => {
  client.on("error", () => client.destroy());
  client.once("data", (head) => {
    if (!head.includes("?token=query-secret ") || !head.includes("\r\nX-Key: header-secret\r\n")) {
      client.end("HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\n\r\n");
      return;
    }
    const browser = connect(Number(browserPort), "127.0.0.1").setNoDelay();
    browser.on("error", () => client.destroy());
    browser.write(head);
    client.setNoDelay().pipe(browser).pipe(client);
  });
});

server.listen(0, "127.0.0.1", () => {
  writeFileSync(`${portFile}.draft`, String(server.address().port));
  renameSync(`${portFile}.draft`, portFile);
});
