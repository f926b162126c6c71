import type { device as english } from "../en/device";

export const device: typeof english = {
  qrCode: "Código QR",
  qrCodeOfLink: "El enlace como código QR",
  scanToJoin: "Apunta aquí la cámara de un móvil para venir a esta mesa.",
  notifications: {
    label: "Notificaciones",
    off: "No",
    on: "Sí",
    about: "De tu turno y de las invitaciones, mientras esta página esté abierta pero oculta.",
    insecure: "Los navegadores solo permiten notificaciones con https, y esta página usa http.",
    unsupported:
      "Este navegador no ofrece notificaciones a esta página. En un iPhone o iPad, añádela antes a la pantalla de inicio.",
    denied:
      "El navegador no ha permitido las notificaciones. Permítelas en sus ajustes para este sitio y luego actívalas aquí.",
  },
};
