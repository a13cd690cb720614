# promtool test rules alerts_test.yaml. Each alert is quiet through what is normal, and fires on what is not.
rule_files: [alerts.yaml]
evaluation_interval: 30s

tests:
  - name: a short rebuild, then a ledger that stays closed
    interval: 30s
    input_series:
      - {series: 'registrar_ledger_open', values: 1 0 0 1 0x5}
    alert_rule_test:
      - {alertname: RegistrarLedgerClosed, eval_time: 1m}
      - alertname: RegistrarLedgerClosed
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "The ledger is closed and nobody can enroll."}

  - name: full courses, then failures
    interval: 30s
    input_series:
      - {series: 'registrar_answers_total{tier="gateway",route="enroll",status="400"}', values: 0+100x20}
      - {series: 'registrar_answers_total{tier="gateway",route="enroll",status="503"}', values: 0+1x9 20+20x10}
      - {series: 'registrar_answers_total{tier="service",route="enroll",status="503"}', values: 0+100x20}
    alert_rule_test:
      - {alertname: RegistrarEnrollmentsFailing, eval_time: 4m}
      - alertname: RegistrarEnrollmentsFailing
        eval_time: 9m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "Over 5% of adds and drops fail."}

  - name: one process of two loses Kafka
    interval: 30s
    input_series:
      - {series: 'registrar_store_up{store="kafka",instance="a"}', values: 1x9}
      - {series: 'registrar_store_up{store="kafka",instance="b"}', values: 1 0 1 0x6}
    alert_rule_test:
      - {alertname: RegistrarStoreUnreachable, eval_time: 30s}
      - alertname: RegistrarStoreUnreachable
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, store: kafka}
            exp_annotations: {summary: "A process can't reach kafka."}

  - name: the last worker goes
    interval: 30s
    input_series:
      - {series: 'registrar_role{role="gateway"}', values: 1x9}
      - {series: 'registrar_role{role="enrollment"}', values: 1x9}
      - {series: 'registrar_role{role="course"}', values: 1x9}
      - {series: 'registrar_role{role="audit"}', values: 1x9}
      - {series: 'registrar_role{role="notifications"}', values: 1x9}
      - {series: 'registrar_role{role="worker"}', values: 1 1 1 stale}
    alert_rule_test:
      - {alertname: RegistrarRoleMissing, eval_time: 1m}
      - alertname: RegistrarRoleMissing
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, role: worker}
            exp_annotations: {summary: "No process runs the worker role."}

  - name: one dead letter, seen by two processes
    interval: 30s
    input_series:
      - {series: 'registrar_dead_letters{instance="a"}', values: 0 0 1}
      - {series: 'registrar_dead_letters{instance="b"}', values: 0 0 1}
    alert_rule_test:
      - {alertname: RegistrarDeadLetters, eval_time: 30s}
      - alertname: RegistrarDeadLetters
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "Open dead letters: 1."}

  - name: a busy partition, an idle one, and one that stops
    interval: 30s
    input_series:
      - {series: 'registrar_log_lag{partition="0"}', values: 50x12}
      - {series: 'registrar_log_persisted_total{partition="0"}', values: 0+900x12}
      - {series: 'registrar_log_lag{partition="1"}', values: 0x12}
      - {series: 'registrar_log_persisted_total{partition="1"}', values: 7x12}
      - {series: 'registrar_log_lag{partition="2"}', values: 0x5 1x6}
      - {series: 'registrar_log_persisted_total{partition="2"}', values: 7x12}
    alert_rule_test:
      - {alertname: RegistrarPersistenceStalled, eval_time: 3m}
      - alertname: RegistrarPersistenceStalled
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, partition: "2"}
            exp_annotations: {summary: "Partition 2 has records waiting and does not move."}

  - name: lag adds up over partitions, and not over processes
    interval: 30s
    input_series:
      - {series: 'registrar_log_lag{partition="0",instance="a"}', values: 15000x14}
      - {series: 'registrar_log_lag{partition="0",instance="b"}', values: 15000x14}
      - {series: 'registrar_log_lag{partition="1",instance="a"}', values: 0x6 15000x7}
    alert_rule_test:
      - {alertname: RegistrarLogLag, eval_time: 3m}
      - alertname: RegistrarLogLag
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Postgres is 30000 records behind the log."}

  - name: a journal that empties, then one that does not
    interval: 30s
    input_series:
      - {series: 'registrar_journal_backlog', values: 9x15 0 1x25}
    alert_rule_test:
      - {alertname: RegistrarRelayBehind, eval_time: 11m}
      - alertname: RegistrarRelayBehind
        eval_time: 19m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "The journal has not been empty for 10 minutes."}

  - name: one group catches up, and the other does not
    interval: 30s
    input_series:
      - {series: 'registrar_group_lag{group="registrar-audit"}', values: 1x25}
      - {series: 'registrar_group_lag{group="registrar-notifications"}', values: 900x15 0 5x8}
    alert_rule_test:
      - {alertname: RegistrarConsumerBehind, eval_time: 9m}
      - alertname: RegistrarConsumerBehind
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, group: registrar-audit}
            exp_annotations: {summary: "registrar-audit has not caught up for 10 minutes."}

  - name: the mail server fails briefly, and then for long
    interval: 1m
    input_series:
      - {series: 'registrar_mail_server_failing', values: 1x4 0 1x35}
      - {series: 'registrar_mail_wait_seconds', values: 0+60x4 0 0+60x35}
    alert_rule_test:
      - {alertname: RegistrarMailServerFailing, eval_time: 14m}
      - alertname: RegistrarMailServerFailing
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: The mail server has taken nothing for 10 minutes.}
      - {alertname: RegistrarMailBehind, eval_time: 35m}
      - alertname: RegistrarMailBehind
        eval_time: 38m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: A message has waited for over 30 minutes.}

  - name: a few addresses are wrong, and then all are refused
    interval: 1m
    input_series:
      - {series: 'registrar_mail_failed', values: 3 4 900}
    alert_rule_test:
      - {alertname: RegistrarMailRefused, eval_time: 1m}
      - alertname: RegistrarMailRefused
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "900 messages were given up in the last day."}

  - name: one pass goes on, and another stops
    interval: 30s
    input_series:
      - {series: 'registrar_reconciliation_finished_timestamp_seconds{pass="sweep"}', values: 0+30x25}
      - {series: 'registrar_reconciliation_finished_timestamp_seconds{pass="seats"}', values: 0x25}
    alert_rule_test:
      - {alertname: RegistrarReconciliationStalled, eval_time: 9m}
      - alertname: RegistrarReconciliationStalled
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, pass: seats}
            exp_annotations: {summary: "The seats pass has not finished for 10 minutes."}

  - name: a mismatch is remembered past the next pass
    interval: 30s
    input_series:
      - {series: 'registrar_reconciliation_mismatches{pass="catalog"}', values: 4x40}
      - {series: 'registrar_reconciliation_mismatches{pass="seats"}', values: 0 0 0 2 0x36}
    alert_rule_test:
      - {alertname: RegistrarSeatMismatch, eval_time: 1m}
      - {alertname: RegistrarSeatMismatch, eval_time: 18m}
      - alertname: RegistrarSeatMismatch
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "The ledger's seats differed from Postgres's."}

  - name: one rebuild, then two more
    interval: 30s
    input_series:
      - {series: 'registrar_epoch', values: 7 8 8 8 9 10 10}
    alert_rule_test:
      - {alertname: RegistrarRebuildingOften, eval_time: 1m}
      - alertname: RegistrarRebuildingOften
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "3 rebuilds were begun in 15 minutes."}

  - name: a draw that ends, then one that does not
    interval: 1m
    input_series:
      - {series: 'registrar_draws_running', values: 1x7 0 1x15}
    alert_rule_test:
      - {alertname: RegistrarDrawStuck, eval_time: 12m}
      - alertname: RegistrarDrawStuck
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "A draw has run for 10 minutes, and its term gives no seat."}

  - name: a draw that begins a minute late, then one that never does
    interval: 1m
    input_series:
      - {series: 'registrar_draws_overdue', values: 0 1 0 1x5}
    alert_rule_test:
      - {alertname: RegistrarDrawOverdue, eval_time: 2m}
      - alertname: RegistrarDrawOverdue
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "A draw is past its time and has not begun."}

  - name: an offer ends some seconds late, and another does not end
    interval: 1m
    input_series:
      - {series: 'registrar_offer_overdue_seconds', values: 0 20 0 0+60x8}
    alert_rule_test:
      - {alertname: RegistrarOffersOverdue, eval_time: 7m}
      - alertname: RegistrarOffersOverdue
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "An offer is over 5 minutes past its deadline, and still holds its seat."}

  - name: a long import that ends, and an archiving that does not
    interval: 1m
    input_series:
      - {series: 'registrar_job_age_seconds{kind="import"}', values: 0+60x20 0x20}
      - {series: 'registrar_job_age_seconds{kind="archive"}', values: 0+60x40}
    alert_rule_test:
      - {alertname: RegistrarJobStuck, eval_time: 25m}
      - alertname: RegistrarJobStuck
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, kind: archive}
            exp_annotations: {summary: "A job of kind archive has run for over 30 minutes."}

  - name: an archiving runs, and an erasure is terminated
    interval: 1m
    input_series:
      - {series: 'registrar_jobs_unfinished{kind="archive"}', values: 1x20}
      - {series: 'registrar_jobs_running{kind="archive"}', values: 0 1x19}
      - {series: 'registrar_jobs_unfinished{kind="erase"}', values: 1x20}
      - {series: 'registrar_jobs_running{kind="erase"}', values: 1x7 0x12}
    alert_rule_test:
      - {alertname: RegistrarJobAbandoned, eval_time: 10m}
      - alertname: RegistrarJobAbandoned
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, kind: erase}
            exp_annotations: {summary: "A job of kind erase is half done, and no workflow runs it."}

  - name: receipts give way to a rush, and then stay behind
    interval: 1m
    input_series:
      - {series: 'registrar_group_lag{group="registrar-receipts"}', values: 90x70}
    alert_rule_test:
      - {alertname: RegistrarReceiptsBehind, eval_time: 50m}
      - {alertname: RegistrarConsumerBehind, eval_time: 50m}
      - alertname: RegistrarReceiptsBehind
        eval_time: 65m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Receipts have not caught up for an hour."}

  - name: receipts that were lost long ago, and new losses
    interval: 1m
    input_series:
      - {series: 'registrar_receipts_dropped_total', values: 7x20 9x5}
    alert_rule_test:
      - {alertname: RegistrarReceiptsLost, eval_time: 18m}
      - alertname: RegistrarReceiptsLost
        eval_time: 23m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Some refusals got no receipt."}

  - name: the feed waits for a trail that is behind, and then for one that is not
    interval: 1m
    input_series:
      - {series: 'registrar_feed_waiting', values: 5x30}
      - {series: 'registrar_group_lag{group="registrar-audit"}', values: 5x15 0x15}
    alert_rule_test:
      - {alertname: RegistrarFeedStuck, eval_time: 20m}
      - alertname: RegistrarFeedStuck
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "The event feed waits for an event that the audit trail has passed."}

  - name: a new deployment before its first run, and a schedule that stops
    interval: 1m
    input_series:
      - {series: 'registrar_retention_runs', values: 0x60 1x120 0x130}
    alert_rule_test:
      - {alertname: RegistrarRetentionStalled, eval_time: 2h}
      - alertname: RegistrarRetentionStalled
        eval_time: 305m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "The retention schedule has not succeeded for hours."}
