# docs/operations.md says what to do about each. Several processes report the same store-wide figure, hence max and min.
groups:
  - name: registrar
    rules:
      - alert: RegistrarLedgerClosed
        expr: min(registrar_ledger_open) == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: The ledger is closed and nobody can enroll.}

      - alert: RegistrarEnrollmentsFailing
        expr: |
          sum(rate(registrar_answers_total{tier="gateway",route="enroll",status=~"5.."}[1m]))
            / sum(rate(registrar_answers_total{tier="gateway",route="enroll"}[1m])) > 0.05
        for: 2m
        labels: {severity: critical}
        annotations: {summary: Over 5% of adds and drops fail.}

      - alert: RegistrarStoreUnreachable
        expr: min by (store) (registrar_store_up) == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "A process can't reach {{ $labels.store }}."}

      - alert: RegistrarRoleMissing
        expr: |
          absent(registrar_role{role="gateway"}) or absent(registrar_role{role="enrollment"})
            or absent(registrar_role{role="course"}) or absent(registrar_role{role="worker"})
            or absent(registrar_role{role="audit"}) or absent(registrar_role{role="notifications"})
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "No process runs the {{ $labels.role }} role."}

      - alert: RegistrarDeadLetters
        expr: max(registrar_dead_letters) > 0
        labels: {severity: critical}
        annotations: {summary: "Open dead letters: {{ $value }}."}

      - alert: RegistrarPersistenceStalled
        expr: |
          max by (partition) (registrar_log_lag) > 0
            and max by (partition) (changes(registrar_log_persisted_total[1m])) == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "Partition {{ $labels.partition }} has records waiting and does not move."}

      - alert: RegistrarLogLag
        expr: sum(max by (partition) (registrar_log_lag)) > 20000
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "Postgres is {{ $value }} records behind the log."}

      - alert: RegistrarRelayBehind
        expr: max(registrar_journal_backlog) > 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: The journal has not been empty for 10 minutes.}

      - alert: RegistrarConsumerBehind
        expr: max by (group) (registrar_group_lag{group!="registrar-receipts"}) > 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.group }} has not caught up for 10 minutes."}

      - alert: RegistrarMailServerFailing
        expr: max(registrar_mail_server_failing) == 1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: The mail server has taken nothing for 10 minutes.}

      - alert: RegistrarMailBehind
        expr: max(registrar_mail_wait_seconds) > 1800
        labels: {severity: warning}
        annotations: {summary: A message has waited for over 30 minutes.}

      - alert: RegistrarMailRefused
        expr: max(registrar_mail_failed) >= 50
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} messages were given up in the last day."}

      - alert: RegistrarReconciliationStalled
        expr: time() - max by (pass) (registrar_reconciliation_finished_timestamp_seconds) > 600
        labels: {severity: warning}
        annotations: {summary: "The {{ $labels.pass }} pass has not finished for 10 minutes."}

      - alert: RegistrarSeatMismatch
        expr: max(max_over_time(registrar_reconciliation_mismatches{pass="seats"}[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: The ledger's seats differed from Postgres's.}

      - alert: RegistrarRebuildingOften
        expr: max(registrar_epoch) - min(min_over_time(registrar_epoch[15m])) >= 3
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} rebuilds were begun in 15 minutes."}

      - alert: RegistrarDrawStuck
        expr: max(registrar_draws_running) > 0
        for: 10m
        labels: {severity: critical}
        annotations: {summary: "A draw has run for 10 minutes, and its term gives no seat."}

      - alert: RegistrarDrawOverdue
        expr: max(registrar_draws_overdue) > 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "A draw is past its time and has not begun."}

      - alert: RegistrarOffersOverdue
        expr: max(registrar_offer_overdue_seconds) > 300
        labels: {severity: warning}
        annotations: {summary: "An offer is over 5 minutes past its deadline, and still holds its seat."}

      - alert: RegistrarJobStuck
        expr: max by (kind) (registrar_job_age_seconds) > 1800
        labels: {severity: warning}
        annotations: {summary: "A job of kind {{ $labels.kind }} has run for over 30 minutes."}

      - alert: RegistrarJobAbandoned
        expr: max by (kind) (registrar_jobs_unfinished) > max by (kind) (registrar_jobs_running)
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "A job of kind {{ $labels.kind }} is half done, and no workflow runs it."}

      - alert: RegistrarReceiptsBehind
        expr: max(registrar_group_lag{group="registrar-receipts"}) > 0
        for: 1h
        labels: {severity: warning}
        annotations: {summary: "Receipts have not caught up for an hour."}

      - alert: RegistrarReceiptsLost
        expr: sum(increase(registrar_receipts_dropped_total[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: "Some refusals got no receipt."}

      - alert: RegistrarFeedStuck
        expr: max(registrar_feed_waiting) > 0 and max(registrar_group_lag{group="registrar-audit"}) == 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "The event feed waits for an event that the audit trail has passed."}

      - alert: RegistrarRetentionStalled
        expr: max(registrar_retention_runs) == 0
        for: 2h
        labels: {severity: warning}
        annotations: {summary: "The retention schedule has not succeeded for hours."}
