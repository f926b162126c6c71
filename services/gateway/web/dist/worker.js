// Shows notifications, which on a phone only a service worker may do. It handles no request, and so caches nothing.

// In the order asked, so that one that is withdrawn at once does not stay.
let queue = Promise.resolve();

self.addEventListener("install", () => self.skipWaiting());

// A message with a title shows that. One without closes what has its tag, or everything.
self.addEventListener("message", (event) => {
  const { title, tag, url } = event.data;
  const data = { tab: event.source.id, url };
  const act = () =>
    title
      ? self.registration.showNotification(title, { tag, data, body: "Corazones", icon: "icon-192.png" })
      : clear(tag);
  queue = queue.then(act, act);
  event.waitUntil(queue);
});

self.addEventListener("notificationclick", (event) => {
  const { tab, url } = event.notification.data;
  event.notification.close();
  event.waitUntil(self.clients.get(tab).then((client) => (client ? client.focus() : self.clients.openWindow(url))));
});

async function clear(tag) {
  for (const shown of await self.registration.getNotifications({ tag })) shown.close();
}
