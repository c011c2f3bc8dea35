// Imported before anything else, so that an old Node gets advice in place of a stack trace.
const [major, minor] = process.versions.node.split('.').map(Number);

if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`SiteBridge needs Node 20.19 or newer, and this is ${process.version}. Get it from nodejs.org.`);
  process.exit(1);
}
