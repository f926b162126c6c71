// Shows notifications, which on a phone only a service worker may do. It handles no request, and so caches nothing.

// In the order asked, so that one that is withdrawn at once does not stay.
let queue = Promise.resolve();

// Tabs note in local storage what they have notified of, but one may ask before another's note has reached it.
let lastTags = [];

self.addEventListener("install", () => self.skipWaiting());

// A message with a title shows that. One without closes what has its tag, or everything.
self.addEventListener("message", (event) => {
  const { title, tag, url } = event.data;
  const data = { tab: event.source.id, url };
  const act = () => (title ? show(title, tag, data) : clear(tag));
  queue = queue.then(act, act);
  event.waitUntil(queue);
});

self.addEventListener("notificationclick", (event) => {
  const { tab, url } = event.notification.data;
  event.notification.close();
  event.waitUntil(self.clients.get(tab).then((client) => (client ? client.focus() : self.clients.openWindow(url))));
});

async function show(title, tag, data) {
  if (lastTags.includes(tag)) return;
  lastTags = [...lastTags, tag].slice(-20);
  await self.registration.showNotification(title, { tag, data, body: "Corazones", icon: "icon-192.png" });
}

async function clear(tag) {
  for (const shown of await self.registration.getNotifications({ tag })) shown.close();
}
