import '../styles/index.css';

import { SystemPage } from './SystemPage';

/** Stands in for the office while the profile, which only Postgres has, can't be read. The server still checks who asks. */
export default function Outage() {
  return (
    <main className="page stack">
      <SystemPage />
    </main>
  );
}
