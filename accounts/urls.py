from django.urls import URLPattern, URLResolver, include, path

from accounts import account, signing_in, team, team_api
from accounts import api as own_api

_team_pages = [
    path("", team.list_members, name="members"),
    path("<int:member_id>/role/", team.change_role, name="change-role"),
    path("<int:member_id>/remove/", team.remove_member, name="remove-member"),
    path("leave/", team.leave, name="leave"),
    path("invitations/", team.invite, name="invite"),
    path("invitations/<int:invitation_id>/withdraw/", team.withdraw_invitation, name="withdraw-invitation"),
]
pages: list[URLPattern | URLResolver] = [
    path("sign-in/", signing_in.sign_in, name="sign-in"),
    path("sign-in/<str:secret>/", signing_in.sign_in_link, name="sign-in-link"),
    path("sign-out/", signing_in.sign_out, name="sign-out"),
    path("invitations/<str:secret>/", team.open_invitation, name="invitation"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/tokens/", account.make_token, name="make-token"),
    path("account/tokens/<int:token_id>/revoke/", account.revoke_token, name="revoke-token"),
    path("corpora/<int:corpus_id>/members/", include(_team_pages)),
]

_team_api = [
    path("members/", team_api.Members.as_view(), name="members"),
    path("members/<int:member_id>/", team_api.OneMember.as_view(), name="member"),
    path("members/leave/", team_api.Leaving.as_view(), name="leave"),
    path("invitations/", team_api.Invitations.as_view(), name="invitations"),
    path("invitations/<int:invitation_id>/", team_api.OneInvitation.as_view(), name="invitation"),
]
api: list[URLPattern | URLResolver] = [
    path("account/", own_api.Account.as_view(), name="account"),
    path("account/password/", own_api.Password.as_view(), name="password"),
    path("account/tokens/", own_api.Tokens.as_view(), name="tokens"),
    path("account/tokens/<int:token_id>/", own_api.OneToken.as_view(), name="token"),
    path("invitations/accept/", own_api.Acceptance.as_view(), name="accept-invitation"),
    path("corpora/", own_api.Corpora.as_view(), name="corpora"),
    path("corpora/<int:corpus_id>/", include(_team_api)),
]
