import { RefreshCw } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { DeadEnd } from './DeadEnd';

/** Catches, among others, a page whose code an upgrade has replaced. */
export class ErrorBoundary extends Component<{ children: ReactNode }> {
  state = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  render() {
    if (!this.state.failed) return this.props.children;
    return (
      <DeadEnd
        icon={RefreshCw}
        title="This page stopped working"
        text="Reloading usually mends it, and loses no enrollment."
      >
        <button className="button primary" onClick={() => location.reload()}>
          Reload
        </button>
      </DeadEnd>
    );
  }
}
