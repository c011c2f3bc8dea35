import { installSidePackage } from '../e2e/protocol/side-package';

export default function install() {
  installSidePackage(import.meta.dirname);
}
