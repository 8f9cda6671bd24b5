"use strict";
// The service worker. It keeps only the read-only pages that the server lists, and never a page that was visited.

const CACHE = "rushlight";
const LIST = "/offline/list/";
const CONTENTS = "/offline/";
const PATIENCE = 6000;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

let refreshing = Promise.resolve();
addEventListener("message", (event) => event.waitUntil((refreshing = refreshing.then(refresh).catch(() => {}))));

async function fetchWhole(address) {
  const response = await fetch(address, { redirect: "error", signal: AbortSignal.timeout(20000) });
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

const lastList = async () => (await caches.match(LIST))?.json();

// The list maps each address to the source and version of its copy. It is empty for someone signed out.
async function refresh() {
  const copies = await (await fetchWhole(LIST)).json();
  if (!Object.keys(copies).length) return caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  const before = (await lastList())?.copies ?? {};
  for (const request of await cache.keys()) {
    const { pathname } = new URL(request.url);
    if (pathname !== LIST && !(pathname in copies)) await cache.delete(request);
  }
  for (const [address, [source, version]] of Object.entries(copies)) {
    if (before[address]?.[1] !== version || !(await cache.match(address))) await cache.put(address, await fetchWhole(source));
  }
  await cache.put(LIST, new Response(JSON.stringify({ copies, at: new Date() })));
}

async function copyOf(address) {
  const [copy, list] = await Promise.all([caches.match(address, { ignoreVary: true }), lastList()]);
  if (!copy || !list) return null;
  const html = (await copy.text()).replace("<time data-kept", `$& datetime="${list.at}"`);
  const headers = ["Content-Type", "Content-Security-Policy"].map((name) => [name, copy.headers.get(name)]);
  return new Response(html, { headers });
}

async function open(request) {
  const live = fetch(request).catch(() => Response.error());
  const { pathname } = new URL(request.url);
  const slow = new Promise((wake) => setTimeout(wake, PATIENCE)).then(async () => (await copyOf(pathname)) ?? live);
  const response = await Promise.race([live, slow]);
  const isDown = response.type === "error" || [502, 504].includes(response.status);
  return (isDown && ((await copyOf(pathname)) ?? (await copyOf(CONTENTS)))) || response;
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(open(request));
  else if (new URL(request.url).pathname.startsWith("/static/")) {
    event.respondWith(caches.match(request.url, { ignoreVary: true }).then((copy) => copy ?? fetch(request)));
  }
});
