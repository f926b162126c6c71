export const device = {
  qrCode: "QR code",
  qrCodeOfLink: "The link as a QR code",
  scanToJoin: "Point a phone’s camera here to come to this table.",
  notifications: {
    label: "Notifications",
    off: "Off",
    on: "On",
    about: "For your turn and for invitations, while this page is open but hidden.",
    insecure: "Browsers allow notifications only over https, and this page is on plain http.",
    unsupported:
      "This browser has no notifications for this page. On an iPhone or iPad, add it to the home screen first.",
    denied:
      "The browser has not allowed notifications. Allow them in its settings for this site, then switch them on here.",
  },
};
