//! Starting, following and stopping an audit.

use super::plan::{AuditPlan, AuditRequest, Auditor};
use super::run::{AuditProgress, USUAL_PATIENCE};

crate::session::calls::calls! {
    auditors(session, _: ()) -> Vec<Auditor> { Ok(session.auditors()) }
    plan_audit(session, request: AuditRequest) -> AuditPlan { session.plan_audit(&request) }
    /// Answers when the audit has ended. It goes on if the window is closed meanwhile.
    audit(session, request: AuditRequest) -> AuditProgress {
        session.audit(&request, USUAL_PATIENCE, &|_| session.announce())
    }
    audit_progress(session, _: ()) -> Option<AuditProgress> { Ok(session.audit_progress()) }
    cancel_audit(session, _: ()) -> () {
        session.cancel_audit();
        Ok(())
    }
}
