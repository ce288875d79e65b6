"""An unattended station: members, attempt limits, encryption and the audit trail. No Qt."""
