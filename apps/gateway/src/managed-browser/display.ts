const DISPLAY_VARIABLES = ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_RUNTIME_DIR', 'DBUS_SESSION_BUS_ADDRESS'];

/** The environment variables that lead a program to the person's desktop. */
export type Display = Readonly<Record<string, string | undefined>>;

/** Undefined where no window can be shown. macOS and Windows always have a desktop. */
export function currentDisplay(): Display | undefined {
  const { env, platform } = process;
  if (platform === 'darwin' || platform === 'win32') return {};
  if (!env['DISPLAY'] && !env['WAYLAND_DISPLAY']) return undefined;
  return Object.fromEntries(Object.entries(env).filter(([name]) => DISPLAY_VARIABLES.includes(name)));
}
