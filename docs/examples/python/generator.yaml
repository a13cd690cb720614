# Without this, the generator leaves out the answers that are zips.
content_type_overrides:
  application/zip: application/octet-stream
